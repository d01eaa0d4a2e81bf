package dev.ratelimit.rule;

/** How long a rule delays calls, and how many. Times are nanoseconds or {@link Rule#FOREVER}. */
public final class Waiting {
  private final long maxWait;
  private final long maxWaitForConcurrency;
  private final int maxWaiting;

  /** Makes the settings. Each parameter is explained at its accessor. */
  public Waiting(long maxWait, long maxWaitForConcurrency, int maxWaiting) {
    this.maxWait = maxWait;
    this.maxWaitForConcurrency = maxWaitForConcurrency;
    this.maxWaiting = maxWaiting;
  }

  /** Returns the longest that the rule delays a call in all. */
  public long maxWait() {
    return maxWait;
  }

  /** Returns how much of {@link #maxWait} may be spent waiting for other calls to end. */
  public long maxWaitForConcurrency() {
    return maxWaitForConcurrency;
  }

  public int maxWaiting() {
    return maxWaiting;
  }
}
