package dev.ratelimit.gate;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call's one round trip to the shared store, for all its claims. No lock is held meanwhile. */
final class Inquiry {
  private final Sharing sharing;
  private final List<Claim> claims = new ArrayList<>();
  private final List<Query> queries = new ArrayList<>();
  private long deadline;
  private volatile boolean done;

  private Inquiry(Sharing sharing) {
    this.sharing = sharing;
  }

  /**
   * Returns what a call that no cell holds back has to ask, or null if it can go. Claims that a
   * batch covers take their permits now, as it may be spent by the answer. Hold the locks.
   */
  static @Nullable Inquiry of(List<Place> places, long now) {
    Inquiry inquiry = null;
    for (Place place : places) {
      Claim claim = place.claim;
      Share share = claim.cell.share();
      if (share != null && !claim.lifted && !share.reserve(claim, now) && share.isUp()) {
        inquiry = inquiry == null ? new Inquiry(share.sharing) : inquiry;
        inquiry.claims.add(claim);
        inquiry.queries.add(share.take(claim, now));
      }
    }
    return inquiry;
  }

  /** Asks, and returns how long to wait for {@code whenAnswered}. */
  long send(Runnable whenAnswered) {
    sharing.store.ask(
        queries,
        () -> {
          done = true;
          whenAnswered.run();
        });
    long timeout = sharing.store.timeout();
    deadline = sharing.clock.now() + timeout;
    return timeout;
  }

  /** Returns how much longer to wait, or 0 once there is an answer or no more hope of one. */
  long timeLeft() {
    long left = deadline - sharing.clock.now();
    if (done) {
      return 0;
    }
    if (left <= 0) {
      sharing.store.giveUp();
    }
    return Math.max(0, left);
  }

  /** Passes the answers on to the cells. Hold the locks. */
  void deliver(long now) {
    for (int i = 0; i < claims.size(); i++) {
      Share share = claims.get(i).cell.share();
      Answer answer = done ? queries.get(i).answer : null;
      if (share != null && answer != null) {
        share.learn(claims.get(i), queries.get(i), answer, now);
      }
    }
  }
}
