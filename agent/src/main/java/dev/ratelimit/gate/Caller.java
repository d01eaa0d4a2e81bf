package dev.ratelimit.gate;

import dev.ratelimit.log.Daemons;
import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * The hooked calls that one thread is inside of.
 *
 * <p>The thread holds this only weakly, so that it never keeps the agent's classes loaded. During a
 * call, the {@link Visit} in the hooked method's frame keeps it alive.
 */
public final class Caller {
  private static final ThreadLocal<@Nullable WeakReference<Caller>> CURRENT = new ThreadLocal<>();

  @Nullable Visit outermost;
  @Nullable Visit innermost;

  /**
   * Whether the thread is doing the agent's own work, which no rule may see. The gate writes it
   * directly, since a stack overflow could cut a call short and leave it set.
   */
  boolean busy;

  /** The first counter in which this has got a lane, and that lane. */
  @Nullable LaneCounter counter;

  LaneCounter.@Nullable Lane lane;

  private @Nullable Boolean eventLoop;
  private LaneCounter.@Nullable Ticket ticket;

  private Caller() {}

  public static Caller current() {
    WeakReference<Caller> known = CURRENT.get();
    Caller caller = known == null ? null : known.get();
    return caller != null ? caller : renew();
  }

  /** Apart, so that the compiler leaves it out of each hooked method. */
  private static Caller renew() {
    Caller caller = new Caller();
    CURRENT.set(new WeakReference<>(caller));
    return caller;
  }

  /** Runs work of the agent's own. */
  public static void unseen(Runnable work) {
    Caller caller = current();
    boolean outermostWork = caller.beginOwnWork();
    try {
      work.run();
    } finally {
      if (outermostWork) {
        caller.endOwnWork();
      }
    }
  }

  /** Returns a factory of threads that do only the agent's own work. */
  public static ThreadFactory unseenThreads(String job) {
    return work -> Daemons.named(job).newThread(() -> unseen(work));
  }

  /** Hides the thread's calls from all rules. Returns false if they are hidden already. */
  public boolean beginOwnWork() {
    if (busy) {
      return false;
    }
    busy = true;
    return true;
  }

  public void endOwnWork() {
    busy = false;
  }

  /** Returns the subject of the innermost visit that has one of this class. */
  public <T> @Nullable T inside(Class<T> type) {
    for (Visit visit = innermost; visit != null; visit = visit.outer) {
      if (type.isInstance(visit.subject)) {
        return type.cast(visit.subject);
      }
    }
    return null;
  }

  /** Returns the visit that began last and has not ended. */
  public @Nullable Visit innermost() {
    return innermost;
  }

  /** Ends every visit inside of that one, or all. */
  public void unwindTo(@Nullable Visit visit) {
    while (innermost != null && innermost != visit) {
      innermost.endAlone();
    }
  }

  /** Returns the visit that the next call can reuse, if there is one. */
  @Nullable Visit spare(Gate gate) {
    Visit visit = innermost == null ? outermost : innermost.inner;
    return visit == null || visit.gate != gate || visit.stranded ? null : visit;
  }

  Visit begin(Gate gate, @Nullable Object subject) {
    Visit outer = innermost;
    Visit visit = spare(gate);
    if (visit == null) {
      visit = new Visit(gate, this, outer);
      if (outer == null) {
        outermost = visit;
      } else {
        outer.inner = visit;
      }
    }
    visit.subject = subject;
    innermost = visit;
    return visit;
  }

  LaneCounter.Ticket ticket() {
    if (ticket == null) {
      boolean wasBusy = busy;
      busy = true; // The first ticket loads its class, through code that a rule can name.
      try {
        ticket = new LaneCounter.Ticket(Thread.currentThread());
      } finally {
        busy = wasBusy;
      }
    }
    return ticket;
  }

  boolean isEventLoop() {
    if (eventLoop == null) {
      eventLoop = EventLoops.runsCurrentThread();
    }
    return eventLoop;
  }
}
