package dev.ratelimit.hook.jdbc;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Hears that a statement is closed. In a driver that it misses, a closed one is still charged. */
final class Closing extends Site {
  static final String METHOD = "close";

  private final Statements statements;

  Closing(Toolkit kit, Statements statements) {
    super(kit.faults, "forgetting a JDBC statement");
    this.statements = statements;
  }

  static boolean includes(Candidate type, Member method) {
    return method.is(METHOD) && method.throwsSome("SQL") && type.descendsFrom("java.sql.Statement");
  }

  @Override
  protected @Nullable Object enter(
      Caller caller, @Nullable Object self, @Nullable Object[] arguments) {
    return self instanceof Statement ? statements.close((Statement) self) : null;
  }

  @Override
  public boolean serves(Limiter limiter) {
    return false;
  }

  @Override
  public boolean needsValues() {
    return false;
  }
}
