package dev.ratelimit.hook.jdbc;

/** The subject of a visit inside of which no rule sees a statement. */
enum Mark {
  /** An outer layer has decided on the statement, or a driver or pool runs SQL of its own. */
  EXEMPT
}
