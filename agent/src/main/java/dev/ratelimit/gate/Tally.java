package dev.ratelimit.gate;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What a rule has done, or in a dry run would have done, since it was first loaded. */
public final class Tally {
  /** Written under the one cell's lock, which spares an unkeyed call a second atomic update. */
  private final AtomicLong admittedUnkeyed = new AtomicLong();

  private final LongAdder admittedKeyed = new LongAdder();
  private final LongAdder delayed = new LongAdder();
  private final LongAdder waitedNanos = new LongAdder();
  private final LongAdder rejected = new LongAdder();
  private final LongAdder forgotten = new LongAdder();
  private volatile @Nullable String refusedKey;

  /** Returns the calls that went, the delayed ones included. */
  public long admitted() {
    return admittedUnkeyed.get() + admittedKeyed.sum();
  }

  public long delayed() {
    return delayed.sum();
  }

  public long waitedNanos() {
    return waitedNanos.sum();
  }

  public long rejected() {
    return rejected.sum();
  }

  /** Returns how many keys were dropped for want of room while they still had permits in use. */
  public long forgotten() {
    return forgotten.sum();
  }

  /** Returns the first key refused since this was last asked. */
  public @Nullable String takeRefusedKey() {
    String key = refusedKey;
    refusedKey = null;
    return key;
  }

  void admit(boolean keyed, int calls) {
    if (keyed) {
      admittedKeyed.add(calls);
    } else {
      admittedUnkeyed.lazySet(admittedUnkeyed.get() + calls);
    }
  }

  void delay(long nanos) {
    delayed.increment();
    waitedNanos.add(nanos);
  }

  void reject(String key) {
    if (refusedKey == null) {
      refusedKey = key;
    }
    rejected.increment();
  }

  void forget() {
    forgotten.increment();
  }
}
