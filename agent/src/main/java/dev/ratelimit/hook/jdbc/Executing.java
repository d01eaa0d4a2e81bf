package dev.ratelimit.hook.jdbc;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.hook.Site;
import dev.ratelimit.log.Faults;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Gates a single statement. It is no lambda, as each object on this path costs a cache miss. */
final class Executing extends Site {
  private final Statements statements;
  private final boolean mayWrite;

  /** See {@link Statements#execute}. */
  Executing(Faults faults, Statements statements, boolean mayWrite) {
    super(faults, JdbcHook.ACTIVITY);
    this.statements = statements;
    this.mayWrite = mayWrite;
  }

  @Override
  protected @Nullable Object enter(
      Caller caller, @Nullable Object self, @Nullable Object[] arguments) {
    String text = arguments.length == 0 ? null : (String) arguments[0];
    return self instanceof Statement
        ? statements.execute(caller, (Statement) self, text, mayWrite)
        : null;
  }
}
