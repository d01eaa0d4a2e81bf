package dev.ratelimit.kind.jdbc;

/** What rules need to know of one SQL text. */
public final class Sql {}
