package dev.ratelimit.kind.jdbc;

import dev.ratelimit.rule.Call;
import org.jspecify.annotations.Nullable;

/** One SQL text that is about to be executed, {@link #size} times. */
public interface JdbcCall extends Call {
  Sql sql();

  /** Returns the connection's URL as the driver reports it, credentials and all. */
  @Nullable String rawUrl();
}
