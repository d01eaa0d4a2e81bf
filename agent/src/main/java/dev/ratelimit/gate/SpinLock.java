package dev.ratelimit.gate;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;

/**
 * A lock for a few nanoseconds of arithmetic. It costs one compare-and-set and four bytes, and is
 * no monitor, so it pins no virtual thread. It is not reentrant.
 */
class SpinLock {
  private static final AtomicIntegerFieldUpdater<SpinLock> HELD =
      AtomicIntegerFieldUpdater.newUpdater(SpinLock.class, "held");
  private static final int YIELDS_BEFORE_PARKING = 16;

  /** Setting this to 0 unlocks without a call, and so even after a stack overflow. */
  volatile int held;

  final void lock() {
    while (!tryLock()) {
      awaitUnlocked();
    }
  }

  final boolean tryLock() {
    return HELD.compareAndSet(this, 0, 1);
  }

  final void unlock() {
    HELD.lazySet(this, 0);
  }

  final void locked(Runnable work) {
    lock();
    try {
      work.run();
    } finally {
      unlock();
    }
  }

  /** Steps aside rather than spins: the holder keeps its cache line, or gets its core back. */
  @SuppressWarnings("ThreadPriorityCheck")
  final void awaitUnlocked() {
    for (int tries = 0; held != 0; tries++) {
      if (tries < YIELDS_BEFORE_PARKING) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(this, 1_000);
      }
    }
  }
}
