package dev.ratelimit.hook.jdbc;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Clock;
import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.ClassFiles;
import dev.ratelimit.hook.Exit;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Mirrors;
import dev.ratelimit.hook.Shape;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.Kinds;
import dev.ratelimit.log.Faults;
import dev.ratelimit.rule.RulesFile;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A statement that runs again and again remembers its rule, but only while that is true. */
class ExecutingTest {
  private static final String WRITES =
      "writes { jdbc { statement = write }, limit = \"1000000000/s\" }\n";
  private static final String READS =
      "reads { jdbc { statement = read }, limit = \"1000000000/s\" }\n";
  private static final String TABLE = "table { jdbc { table = t }, limit = \"1000000000/s\" }\n";

  @TempDir Path folder;

  private final Faults faults = new Faults(line -> {});
  private final Gate gate = new Gate(Clock.system(), faults);
  private final Toolkit kit = new Toolkit(gate, Mirrors.withoutAgent(), faults);
  private final Statements statements =
      new Statements(kit, kit.select(rule -> true), new LongAdder());
  private final Executing site = new Executing(kit, statements, true);
  private final PreparedStatement statement = idle(PreparedStatement.class);

  @AfterEach
  void nothingHasFailed() {
    assertThat(faults.count()).isZero();
  }

  @Test
  void aRuleThatIsAddedCountsFromTheNextExecution() throws Exception {
    load(WRITES);
    prepare(statement, "DELETE FROM t");
    execute(statement, 5);

    load(WRITES + TABLE);
    execute(statement, 3);

    assertThat(admitted()).isEqualTo(Map.of("writes", 8L, "table", 3L));
  }

  @Test
  void aRuleThatKeepsItsNameButNoLongerMatchesStopsCounting() throws Exception {
    load(TABLE);
    prepare(statement, "DELETE FROM t");
    execute(statement, 5);

    load(TABLE.replace("table = t", "table = u"));
    execute(statement, 3);

    assertThat(admitted()).isEqualTo(Map.of("table", 5L));
  }

  @Test
  void anObjectThatIsHandedOutAgainGoesByItsNewSql() throws Exception {
    load(WRITES + READS);
    prepare(statement, "DELETE FROM t");
    execute(statement, 5);

    prepare(statement, "SELECT * FROM t");
    execute(statement, 3);

    assertThat(admitted()).isEqualTo(Map.of("writes", 5L, "reads", 3L));
  }

  @Test
  void whatADriverRunsInsideOfAStatementIsFreeEvenUnderAnotherRule() throws Exception {
    load(WRITES + READS);
    PreparedStatement inner = idle(PreparedStatement.class);
    prepare(statement, "DELETE FROM t");
    prepare(inner, "SELECT * FROM t");
    execute(inner, 3);

    for (int i = 0; i < 5; i++) {
      Visit outer = (Visit) site.apply(statement, null);
      gate.begin(Caller.current(), null).end(); // Leaves a visit to reuse.
      assertThat(site.apply(inner, null)).isNull();
      outer.end();
    }

    assertThat(admitted()).isEqualTo(Map.of("writes", 5L, "reads", 3L));
  }

  @Test
  void aStateThatACallLeftAsTheHookStoppedIsGoneAtTheNextStart() throws Exception {
    load(WRITES);
    JdbcHook hook = new JdbcHook(kit, new LongAdder());
    hook.start();
    Object pending = siteOf(hook, "prepareStatement").apply(this, new Object[] {"SELECT 1"});
    hook.stop();
    ((Exit) pending).apply(statement, null);

    hook.start();
    ((Visit) siteOf(hook, "executeUpdate").apply(statement, null)).end();

    assertThat(admitted()).as("taken for a write, as its SQL is unknown").containsValue(1L);
  }

  private static Site siteOf(JdbcHook hook, String method) {
    Shape shape = ClassFiles.read(Driver.class.getClassLoader(), Driver.class.getName());
    Member member = shape.methods().stream().filter(m -> m.name().equals(method)).findAny().get();
    return hook.siteFor(new Candidate(shape, null, new ClassFiles()), member);
  }

  interface Driver {
    PreparedStatement prepareStatement(String sql) throws SQLException;

    int executeUpdate() throws SQLException;
  }

  private void load(String rules) throws Exception {
    Path file = Files.writeString(folder.resolve("rules.conf"), "rules {\n" + rules + "}");
    gate.load(RulesFile.read(file, Kinds.all(line -> {})).rules());
  }

  private void prepare(PreparedStatement prepared, String sql) {
    ((Exit) statements.prepare(sql)).apply(prepared, null);
  }

  private void execute(PreparedStatement prepared, int times) {
    for (int i = 0; i < times; i++) {
      ((Visit) site.apply(prepared, null)).end();
    }
  }

  private Map<String, Long> admitted() {
    return gate.limiters().stream()
        .collect(toMap(limiter -> limiter.rule().name(), limiter -> limiter.tally().admitted()));
  }

  private static <T> T idle(Class<T> type) {
    ClassLoader loader = ExecutingTest.class.getClassLoader();
    return type.cast(
        Proxy.newProxyInstance(loader, new Class<?>[] {type}, (proxy, method, arguments) -> 0));
  }
}
