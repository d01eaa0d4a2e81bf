package dev.ratelimit.limit;

/**
 * What one key has used of one limit. A meter is told the time and answers with a wait: it reads no
 * clock and never sleeps. It is not thread-safe.
 *
 * <p>Times are nanoseconds since 1970 UTC. One that is older than the last {@link #take} rewinds
 * nothing. Costs are from 1 to {@link Limit#MAX_COST}. No method allocates, except to resize.
 */
public interface Meter {
  /** No wait is longer than this, a century, so that sums of times and waits cannot overflow. */
  long LONGEST_WAIT = 36_500L * 86_400 * 1_000_000_000;

  /**
   * Returns the nanoseconds until a call may go, or 0 if it may go now. Changes nothing.
   *
   * <p>A cost above the limit's {@link Limit#capacity} may go when nothing is in use.
   *
   * @param ahead the permits of calls that are waiting and go first. With 0 the answer is exact,
   *     and so it is, but for rounding, where every call costs 1 and fills no slot with another.
   *     Otherwise it is never more than the true wait, except that a sliding window may add less
   *     than a period when one of the calls ahead is above its capacity.
   */
  long waitFor(long now, long ahead, long cost);

  /**
   * Charges a call for which {@link #waitFor} has just answered 0.
   *
   * @param waited whether the call had to wait for this key, so that being late is oversleep
   */
  void take(long now, long cost, boolean waited);

  /** Charges a call that has not waited, if it may go now, and returns whether it may. */
  default boolean tryTake(long now, long cost) {
    boolean free = waitFor(now, 0, cost) == 0;
    if (free) {
      take(now, cost, false);
    }
    return free;
  }

  /**
   * Returns for how long after the take that it has just made further calls may go first and be
   * charged later, with one take, and the algorithm's promise still hold. 0 or less if not at all.
   */
  default long creditFor(long now) {
    return 0;
  }

  /** Returns the least time until credit runs out: the present credit, or else the next. */
  default long creditEndsIn(long now) {
    return creditFor(now);
  }

  /** Undoes an earlier {@link #take}, as far as that lets no more through than the limit says. */
  void refund(long takenAt, long cost);

  /** Notes a refusal. Of those between two takes, at least the first is reported. */
  default void refused(long now) {}

  /** Returns how much of the capacity is in use: 0 to 1, and 1 whenever a call has to wait. */
  double usage(long now);

  /** Returns the time from which forgetting this meter changes no decision. */
  long idleFrom();

  /** Tells of the permits that are still in use, oldest first, for a changed limit to inherit. */
  void tellUse(long now, Use use);

  /**
   * Charges a new meter with permits that were taken under another limit, oldest first.
   *
   * @return the permits that did not fit, and would have been a debt
   */
  double inherit(long now, long takenAt, double permits);

  /** Returns how far a warm-up has come, from 0 to 1. */
  default double warmth(long now) {
    return usage(now) > 0 ? 1 : 0;
  }

  /** Starts a new meter's warm-up that far along. */
  default void inheritWarmth(long now, double warmth) {}

  /** Hears of permits in use. A bucket's may be a fraction. */
  interface Use {
    void taken(long at, double permits);
  }
}
