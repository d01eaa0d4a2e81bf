package dev.ratelimit.gate;

import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What a rule has done, or in a dry run would have done, since it was first loaded. */
public final class Tally {
  /** Written under the one cell's lock, which spares an unkeyed call a second atomic update. */
  private final AtomicLong admittedUnkeyed = new AtomicLong();

  private final LongAdder admittedKeyed = new LongAdder();
  private final LongAdder inProgress = new LongAdder();
  private Waits waits = new Waits();
  private final RefusedKeys refusedKeys = new RefusedKeys();
  private final LongAdder rejected = new LongAdder();
  private final LongAdder forgotten = new LongAdder();
  private volatile @Nullable String refusedKey;

  /** Returns the calls that went, the delayed ones included. */
  public long admitted() {
    return admittedUnkeyed.get() + admittedKeyed.sum();
  }

  public long delayed() {
    return waits.count();
  }

  public Waits waits() {
    return waits;
  }

  /** Returns the calls that hold a permit of {@code concurrency}. */
  public long inProgress() {
    return inProgress.sum();
  }

  /** Returns at most that many keys with their refusals, the most refused first. */
  public Map<String, Long> mostRefused(int keys) {
    return refusedKeys.top(keys);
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

  /** Returns the tally of a rule that goes on with other keys. Only its totals carry over. */
  Tally successor() {
    Tally next = new Tally();
    next.admittedKeyed.add(admitted());
    next.rejected.add(rejected());
    next.forgotten.add(forgotten());
    next.waits = waits;
    return next;
  }

  void admit(boolean keyed, int calls) {
    if (keyed) {
      admittedKeyed.add(calls);
    } else {
      admittedUnkeyed.lazySet(admittedUnkeyed.get() + calls);
    }
  }

  void delay(long nanos) {
    waits.add(nanos);
  }

  void hold(int permits) {
    inProgress.add(permits);
  }

  void reject(String key) {
    if (refusedKey == null) {
      refusedKey = key;
    }
    if (!key.isEmpty()) {
      refusedKeys.add(key);
    }
    rejected.increment();
  }

  void forget() {
    forgotten.increment();
  }
}
