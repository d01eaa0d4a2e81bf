package dev.ratelimit.bench;

import static java.util.stream.Collectors.joining;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.GenericServlet;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * A hooked call that matches no rule, though it resembles them all. The servlet and the driver do
 * nothing, so the time is the agent's. Each fork writes the rules that its method's name asks for.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 8, time = 1) // A JVM is busy for some seconds after it has loaded 1,000 rules.
@Measurement(iterations = 4, time = 1)
@Fork(
    value = 1,
    jvmArgsPrepend = {
      "-javaagent:agent/target/ratelimit.jar=" + Unmatched.RULES,
      "-Dratelimit.on-invalid=continue"
    })
public class Unmatched {
  static final String RULES = "benchmarks/target/unmatched.conf";

  private static final String SERVLET_RULE = "http-server { path = \"/api/v1/things%d/{id}\" }";
  private static final String JDBC_RULE = "jdbc { statement = write, table = shop_things%d }";
  private static final int NO_RULE = 1_000;

  private final IdleServlet servlet = new IdleServlet();
  private final ServletRequest request = requestFor(NO_RULE);
  private final ServletResponse response =
      stub(HttpServletResponse.class, Map.of("isCommitted", true));

  /** Not a prepared one, which would look for its rules only once. */
  private final Statement statement =
      stub(Statement.class, Map.of("executeUpdate", 1, "getQueryTimeout", 0));

  private final String sql = sqlFor(NO_RULE);

  /** Waits until the last rule refuses its call. Before that we would be timing empty methods. */
  @Setup
  public void loadRules(BenchmarkParams run) throws Exception {
    boolean jdbc = run.getBenchmark().contains(".jdbc");
    int count = run.getBenchmark().endsWith("OneRule") ? 1 : 1_000;
    String rule = "rule%1$d { " + (jdbc ? JDBC_RULE : SERVLET_RULE) + ", limit = \"0/s\" }";
    Files.writeString(
        Path.of(RULES),
        IntStream.range(0, count)
            .mapToObj(rule::formatted)
            .collect(joining("\n", "log.file = unmatched.log\nrules {\n", "\n}")));
    Instant deadline = Instant.now().plus(Duration.ofSeconds(30));
    while (jdbc ? admitsStatement(count - 1) : admitsRequest(count - 1)) {
      if (Instant.now().isAfter(deadline)) {
        throw new IllegalStateException("the rules of " + RULES + " do not hold");
      }
      Thread.sleep(100);
    }
    if (!admitsStatement(count) || !admitsRequest(count)) {
      throw new IllegalStateException("the agent runs with other rules than " + RULES);
    }
  }

  @TearDown
  public void removeRules() throws IOException {
    Files.delete(Path.of(RULES));
  }

  @Benchmark
  public void servletOneRule() {
    servlet.service(request, response);
  }

  @Benchmark
  public void servletThousandRules() {
    servlet.service(request, response);
  }

  @Benchmark
  public int jdbcOneRule() throws SQLException {
    return statement.executeUpdate(sql);
  }

  @Benchmark
  public int jdbcThousandRules() throws SQLException {
    return statement.executeUpdate(sql);
  }

  private boolean admitsRequest(int thing) {
    long before = servlet.served;
    servlet.service(requestFor(thing), response);
    return servlet.served > before;
  }

  private boolean admitsStatement(int thing) throws SQLException {
    try {
      statement.executeUpdate(sqlFor(thing));
      return true;
    } catch (SQLTransientException refused) {
      return false;
    }
  }

  private static ServletRequest requestFor(int thing) {
    String path = "/api/v1/things" + thing + "/42";
    return new HttpServletRequestWrapper(
        stub(HttpServletRequest.class, Map.of("getDispatcherType", DispatcherType.REQUEST))) {
      @Override
      public String getRequestURI() {
        return path;
      }
    };
  }

  private static String sqlFor(int thing) {
    return "insert into shop_things" + thing + " values (1, 2)";
  }

  /** Returns an object whose methods return these results, or null. */
  private static <T> T stub(Class<T> type, Map<String, Object> results) {
    return type.cast(
        Proxy.newProxyInstance(
            Unmatched.class.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> results.get(method.getName())));
  }

  private static final class IdleServlet extends GenericServlet {
    private static final long serialVersionUID = 1;

    long served;

    @Override
    public void service(ServletRequest request, ServletResponse response) {
      served++;
    }
  }
}
