package dev.ratelimit.hook.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Clock;
import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Exit;
import dev.ratelimit.hook.Mirror;
import dev.ratelimit.hook.Mirrors;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.Kinds;
import dev.ratelimit.log.Faults;
import dev.ratelimit.rule.RulesFile;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements of a driver that no suite runs. */
class UnknownDriverTest {
  private final Faults faults = new Faults(line -> {});
  private final Mirror mirror = Mirrors.withoutAgent();
  private final Toolkit kit = new Toolkit(new Gate(Clock.system(), faults), mirror, faults);
  private final LongAdder unknown = new LongAdder();
  private final Statements statements = new Statements(kit, kit.select(rule -> true), unknown);

  private record Layer(Object target, String sql) implements InvocationHandler {
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return 0;
    }
  }

  @BeforeEach
  void loadARuleForEachClassOfStatement(@TempDir Path folder) throws Exception {
    String rules =
        """
        rules {
          reads { jdbc { statement = read }, limit = "9/h" }
          writes { jdbc { statement = write }, limit = "9/h" }
          deletes-from-t { jdbc { statement = delete, table = t }, limit = "9/h" }
        }
        """;
    Path file = Files.writeString(folder.resolve("rules.conf"), rules);
    kit.gate.load(RulesFile.read(file, Kinds.all(line -> {})).rules());
  }

  @Test
  void findsTheSqlThroughProxies() {
    Object driver = proxy(PreparedStatement.class, null, "DELETE FROM t");

    assertThat(rulesThatCount(proxy(PreparedStatement.class, driver, null), false))
        .containsExactly("writes", "deletes-from-t");
    assertThat(unknown.sum()).isZero();
  }

  @Test
  void otherwiseGoesByTheMethodAndCountsTheStatementOnce() {
    PreparedStatement opaque = proxy(PreparedStatement.class, null, null);

    assertThat(rulesThatCount(opaque, false)).containsExactly("reads");
    assertThat(rulesThatCount(opaque, true)).containsExactly("writes");
    assertThat(unknown.sum()).isOne();
  }

  static Stream<InvocationHandler> notKnownToBeClosed() {
    return Stream.of(
        (proxy, method, arguments) -> method.getName().equals("isClosed") ? (Object) false : 0,
        (proxy, method, arguments) -> {
          throw new AbstractMethodError(method.getName());
        });
  }

  @ParameterizedTest
  @MethodSource("notKnownToBeClosed")
  void aStatementThatMayOutliveItsClosingKeepsItsSql(InvocationHandler driver) {
    PreparedStatement statement = proxy(PreparedStatement.class, driver);
    ((Exit) statements.prepare("DELETE FROM t")).apply(statement, null);

    ((Exit) statements.close(statement)).apply(null, null);

    assertThat(rulesThatCount(statement, false)).containsExactly("writes", "deletes-from-t");
    assertThat(faults.count()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"new", "idle", "used again"})
  void aClosedStatementIsLeftToTheDriverAndNotCountedAsUnknown(String age) {
    PreparedStatement statement =
        proxy(PreparedStatement.class, (proxy, method, arguments) -> true);
    ((Exit) statements.prepare("SELECT * FROM u")).apply(statement, null);
    if (!age.equals("new")) {
      statements.states.tidy();
    }
    if (age.equals("used again")) {
      assertThat(rulesThatCount(statement, false)).containsExactly("reads");
    }
    ((Exit) statements.close(statement)).apply(null, null);

    assertThat(statements.execute(Caller.current(), statement, null, true)).isNull();
    assertThat(statements.executeBatch(Caller.current(), statement)).isNull();
    assertThat(unknown.sum()).isZero();
  }

  private List<String> rulesThatCount(PreparedStatement statement, boolean mayWrite) {
    Map<Limiter, Long> before = new HashMap<>();
    kit.gate.limiters().forEach(limiter -> before.put(limiter, limiter.tally().admitted()));
    ((Visit) statements.execute(Caller.current(), statement, null, mayWrite)).end();
    return kit.gate.limiters().stream()
        .filter(limiter -> limiter.tally().admitted() > before.get(limiter))
        .map(limiter -> limiter.rule().name())
        .toList();
  }

  private static <T> T proxy(Class<T> type, Object target, String sql) {
    return proxy(type, new Layer(target, sql));
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Layer.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
