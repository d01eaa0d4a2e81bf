package dev.ratelimit.report;

import dev.ratelimit.redis.Health;
import org.jspecify.annotations.Nullable;

/** How Redis is doing at one moment. Its fields are names in {@code status --json}. */
public final class RedisSnapshot {
  /** Hosts and ports, and never a password. */
  public String address = "";

  public boolean up;

  /** Why it is not up, and what becomes of calls meanwhile. Null before the first attempt ends. */
  public @Nullable String problem;

  public @Nullable String fallback;

  /** When it went up or down, in milliseconds since 1970. */
  public long since;

  public long outages;
  public int instances;
  public long scriptCalls;

  static RedisSnapshot of(Health health) {
    RedisSnapshot shot = new RedisSnapshot();
    shot.address = health.settings.where();
    shot.up = health.isUp();
    shot.problem = health.problem();
    shot.fallback = shot.problem == null ? null : health.fallback();
    shot.since = health.since();
    shot.outages = health.outages();
    shot.instances = health.instances();
    shot.scriptCalls = health.scriptCalls();
    return shot;
  }
}
