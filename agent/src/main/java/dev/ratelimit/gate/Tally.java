package dev.ratelimit.gate;

import dev.ratelimit.rule.Counting;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What a rule has done, or in a dry run would have done, since it was first loaded. */
public final class Tally {
  /** Written under the one cell's lock, which spares an unkeyed call a second atomic update. */
  private final AtomicLong admittedUnderLock;

  /** The rule's former version may still count calls, under a lock of its own. */
  private final boolean inherited;

  private final LaneCounter admittedOtherwise;
  private final LongAdder inProgress;
  private final Waits waits;
  private final RefusedKeys refusedKeys = new RefusedKeys();
  private final LaneCounter rejected;
  private final LongAdder forgotten;
  private volatile @Nullable String refusedKey;

  /** Makes a tally of nothing. */
  public Tally() {
    inherited = false;
    admittedUnderLock = new AtomicLong();
    admittedOtherwise = new LaneCounter();
    inProgress = new LongAdder();
    waits = new Waits();
    rejected = new LaneCounter();
    forgotten = new LongAdder();
  }

  /** Makes the tally of a rule that goes on with other keys. It shares the totals alone. */
  Tally(Tally before) {
    inherited = true;
    admittedUnderLock = before.admittedUnderLock;
    admittedOtherwise = before.admittedOtherwise;
    inProgress = before.inProgress;
    waits = before.waits;
    rejected = before.rejected;
    forgotten = before.forgotten;
  }

  /** Returns the calls that went, the delayed ones included. */
  public long admitted() {
    return admittedUnderLock.get() + admittedOtherwise.sum();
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
    if (key != null) {
      refusedKey = null;
    }
    return key;
  }

  void admit(boolean keyed, int calls) {
    if (keyed || inherited) {
      admittedOtherwise.add(calls);
    } else {
      admittedUnderLock.lazySet(admittedUnderLock.get() + calls);
    }
  }

  void admitKeyed(Caller caller) {
    admittedOtherwise.increment(caller);
  }

  void delay(long nanos) {
    waits.add(nanos);
  }

  void hold(int permits) {
    inProgress.add(permits);
  }

  void reject(boolean keyed, String key) {
    noteRefused(key);
    if (keyed) {
      refusedKeys.add(key);
    }
    rejected.add(1);
  }

  void rejectUnkeyed(Caller caller) {
    noteRefused(Counting.SHARED);
    rejected.increment(caller);
  }

  void tidy() {
    admittedOtherwise.freeLanesOfEndedThreads();
    rejected.freeLanesOfEndedThreads();
  }

  void forget() {
    forgotten.increment();
  }

  private void noteRefused(String key) {
    if (refusedKey == null) {
      refusedKey = key;
    }
  }
}
