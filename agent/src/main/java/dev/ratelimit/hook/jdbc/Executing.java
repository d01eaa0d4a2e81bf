package dev.ratelimit.hook.jdbc;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Visit;
import dev.ratelimit.hook.Selection;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Gates a single statement. */
final class Executing extends Site {
  private final Statements statements;
  private final boolean mayWrite;

  // Each object on the way from here to a permit costs a wait for memory.
  private final StatementStates states;
  private final Selection rules;
  private final Gate gate;

  /** See {@link Statements#execute}. */
  Executing(Toolkit kit, Statements statements, boolean mayWrite) {
    super(kit.faults, JdbcHook.ACTIVITY);
    this.statements = statements;
    this.mayWrite = mayWrite;
    this.states = statements.states;
    this.rules = statements.rules;
    this.gate = kit.gate;
  }

  @Override
  public @Nullable Object apply(@Nullable Object self, @Nullable Object @Nullable [] arguments) {
    try {
      Visit paid = arguments == null && self instanceof Statement ? shortcut(self) : null;
      if (paid != null) {
        return paid;
      }
    } catch (RuntimeException | Error fault) {
      // Nothing is charged yet. If the fault lasts, the full way reports it.
    }
    return super.apply(self, arguments);
  }

  private @Nullable Visit shortcut(Object statement) {
    StatementState state = states.ifRecent(statement);
    Limiter only = state == null ? null : state.onlyRule(rules);
    return only == null ? null : gate.passAlone(only, Mark.EXEMPT);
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
