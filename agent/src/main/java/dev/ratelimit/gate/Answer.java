package dev.ratelimit.gate;

/** What the {@link SharedStore} says to a {@link Query}. Durations are nanoseconds. */
public final class Answer {
  /** The time by the store's own clock, which means something to the store alone. */
  public long at;

  /** The permits taken: the cost and any batch, or none. */
  public long granted;

  /** How long until the cost fits, and the index of the limit that makes it so. */
  public long wait;

  public int tightest;
  public long blockedFor;

  /** Whether some JVM has a call of this key that may yet be refunded. */
  public boolean awaited;

  /** How far a warm-up has come, from 0 to 1. */
  public double warmth;

  /** Per limit, the permits that all JVMs now have in use. */
  public double[] used = {};
}
