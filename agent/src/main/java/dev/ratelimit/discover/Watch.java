package dev.ratelimit.discover;

import java.util.concurrent.TimeUnit;

/** What one {@code discover} command has been shown so far. */
final class Watch {
  final Ranking endpoints = new Ranking();
  final Ranking tables = new Ranking();
  final Ranking hosts = new Ranking();

  /** The checks since the command was last heard of. Unlike time, they stop while the JVM does. */
  int silentChecks;

  private final long startedAt;

  Watch(long now) {
    this.startedAt = now;
  }

  long second(long now) {
    return TimeUnit.NANOSECONDS.toSeconds(now - startedAt);
  }

  Traffic traffic(long now) {
    Traffic traffic = new Traffic();
    traffic.nanos = now - startedAt;
    traffic.endpoints = endpoints.section();
    traffic.tables = tables.section();
    traffic.hosts = hosts.section();
    return traffic;
  }
}
