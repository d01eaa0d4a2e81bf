package dev.ratelimit.bench;

import com.acme.bench.Inputs;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.sql.Statement;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Hooked calls on huge input, at sizes ten times apart. Linear work takes ten times as long from
 * one scale to the next, and quadratic work a hundred times. Each call ends in a refusal, which
 * proves that the agent has read the input to its end.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsPrepend = "-javaagent:agent/target/ratelimit.jar=benchmarks/linear.conf")
public class Linear {
  /**
   * At 100, a statement has 10 million characters, a key or text a million, a glob 10,000 stars.
   */
  @Param({"1", "10", "100"})
  public int scale;

  private final Inputs inputs = new Inputs();
  private String text = "";

  /** A long statement of one shape, with a short one behind it. */
  @State(Scope.Benchmark)
  @SuppressWarnings("NullAway.Init") // JMH sets the parameter and calls open.
  public static class LongSql {
    @Param({"rows", "nesting", "comments", "dottedI", "oneHash"})
    public String shape;

    private Connection connection;
    private Statement statement;
    private String text;

    @Setup
    public void open(Linear sizes) throws SQLException {
      text = ofLength(100_000 * sizes.scale) + "; DELETE FROM orders";
      connection = DriverManager.getConnection("jdbc:h2:mem:");
      statement = connection.createStatement();
    }

    @TearDown
    public void close() throws SQLException {
      connection.close();
    }

    private String ofLength(int length) {
      return switch (shape) {
        case "rows" -> "INSERT INTO t VALUES " + fill("(1, 'it''s', 'it\\'s'), ", length) + "(1)";
        case "nesting" -> fill("(SELECT * FROM ", length);
        case "comments" -> "SELECT " + fill("/* /* */ -- a\n", length);
        case "dottedI" -> "SELECT * FROM " + fill("\u0130", length);
        case "oneHash" ->
            IntStream.range(0, length / 40)
                .mapToObj(LongSql::collidingName)
                .collect(Collectors.joining(", ", "SELECT * FROM ", ""));
        default -> throw new IllegalArgumentException(shape);
      };
    }

    /** "an" and "c0" have one hash code, and so have all names made of equally many of them. */
    private static String collidingName(int number) {
      return Integer.toBinaryString(number | 1 << 18).replace("0", "an").replace("1", "c0");
    }
  }

  @Setup
  public void makeText() {
    text = fill("a", 10_000 * scale) + "b";
  }

  @Benchmark
  public Exception statement(LongSql sql) throws SQLException {
    try {
      sql.statement.execute(sql.text);
    } catch (SQLTransientException refusal) {
      return refusal;
    }
    throw new IllegalStateException("the agent let the statement through");
  }

  @Benchmark
  public Exception key() {
    return refusalOf(() -> inputs.keyed(text));
  }

  @Benchmark
  public Exception glob() {
    return refusalOf(() -> inputs.matched(scale, text));
  }

  private static Exception refusalOf(Runnable call) {
    try {
      call.run();
    } catch (RejectedExecutionException refusal) {
      return refusal;
    }
    throw new IllegalStateException("the agent let the call through");
  }

  private static String fill(String piece, int length) {
    return piece.repeat(length / piece.length());
  }
}
