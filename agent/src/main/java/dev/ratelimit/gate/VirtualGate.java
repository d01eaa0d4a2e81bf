package dev.ratelimit.gate;

import dev.ratelimit.log.Faults;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Rule;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A gate whose clock moves only when told to. Where a thread would sleep, a waiting call leaves its
 * next step on an agenda. One thread drives it.
 */
public final class VirtualGate {
  public final Gate gate;
  private final PriorityQueue<Event> agenda = new PriorityQueue<>();
  private final AtomicLong now;
  private long events;

  /** Makes a gate without rules, at a time in nanoseconds since 1970. */
  public VirtualGate(long origin, Faults faults) {
    now = new AtomicLong(origin);
    gate = new Gate(now::get, faults, this::after);
  }

  public long now() {
    return now.get();
  }

  /** Returns a call that these rules match, under those whose conditions and hours hold. */
  public Passage arrive(List<Limiter> matching, Call call) {
    Visit visit = gate.begin(Caller.current(), null);
    for (int i = 0; i < matching.size(); i++) {
      visit.claim(matching.get(i), call);
    }
    return new Passage(this, visit.outlive());
  }

  /** Returns a call of that key and cost under one rule, whatever its conditions. */
  public Passage arrive(Limiter limiter, String key, long cost) {
    Admission admission = new Admission(gate);
    admission.add(limiter, key, cost);
    return new Passage(this, admission);
  }

  /** Has something happen after that many nanoseconds, before calls that wake at that time. */
  public void after(long nanos, Runnable action) {
    long time = now() + Math.min(nanos, Long.MAX_VALUE - now());
    agenda.add(new Event(time, Long.MIN_VALUE + events++, action));
  }

  /** Lets all happen that is due up to and at a time. The clock never goes back. */
  public void advanceTo(long time) {
    while (!agenda.isEmpty() && agenda.element().time <= time) {
      takeNext();
    }
    now.lazySet(Math.max(now(), time));
  }

  /** Lets all happen that is ever due. */
  public void drain() {
    while (!agenda.isEmpty()) {
      takeNext();
    }
  }

  private void takeNext() {
    Event next = agenda.remove();
    if (next.action != null) {
      now.lazySet(next.time);
      next.action.run();
    }
  }

  /** A waiter that pauses on the agenda. Of those that wake together, the oldest steps first. */
  final class Sleeper extends Waiter {
    private final Consumer<@Nullable Refusal> decided;
    private final long arrival = events++;
    private @Nullable Event next;
    private boolean done;

    Sleeper(Admission admission, long timeout, Consumer<@Nullable Refusal> decided) {
      super(admission, timeout);
      this.decided = decided;
    }

    @Override
    void wake() {
      stepAfter(0);
    }

    void takeStep() {
      next = null;
      long pause = step();
      if (pause == DECIDED) {
        done = true;
        cancelStep();
        decided.accept(refusal());
      } else if (pause < Rule.FOREVER - now()) {
        stepAfter(pause);
      }
    }

    private void stepAfter(long pause) {
      if (!done && (next == null || now() + pause < next.time)) {
        cancelStep();
        next = new Event(now() + pause, arrival, this::takeStep);
        agenda.add(next);
      }
    }

    /** Removing the event would take a search of the whole agenda. */
    private void cancelStep() {
      if (next != null) {
        next.action = null;
      }
    }
  }

  private static final class Event implements Comparable<Event> {
    final long time;
    final long order;
    @Nullable Runnable action;

    Event(long time, long order, Runnable action) {
      this.time = time;
      this.order = order;
      this.action = action;
    }

    @Override
    public int compareTo(Event other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }
}
