package dev.ratelimit.limit;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.stream.DoubleStream;

/** Workers with a queue, behind an adaptive limit, on a fake clock. Calls arrive at random. */
final class SimulatedService {
  /** How the work of a call varies about a mean of 1. */
  enum Jitter {
    NONE,
    SOME,
    EXPONENTIAL,
    /** One call in twenty takes ten times as long. */
    TWO_KINDS;

    double draw(Random random) {
      return switch (this) {
        case NONE -> 1;
        case SOME -> 0.5 + random.nextDouble();
        case EXPONENTIAL -> exponential(random);
        case TWO_KINDS -> (random.nextInt(20) == 0 ? 10 : 1) / 1.45;
      };
    }
  }

  /**
   * The shares of the workers' time in use and of calls refused, and the p99 of calls over what it
   * would be without a queue.
   */
  record Phase(double busy, double refused, double slowdown) {}

  private record Call(long arrivedAt, long work, long endsAt) {}

  final AdaptiveLimit limit = new AdaptiveLimit();
  private final Random random = new Random(1);
  private final Jitter jitter;
  private final Queue<Long> queued = new ArrayDeque<>();
  private final Queue<Call> running = new PriorityQueue<>(Comparator.comparingLong(Call::endsAt));
  private long now;

  SimulatedService(Jitter jitter) {
    this.jitter = jitter;
  }

  /** Offers the work of {@code load} workers until some thousands of calls have ended. */
  Phase run(int workers, double meanNanos, double load) {
    long start = now;
    long nextArrival = now;
    double offered = 0;
    double refused = 0;
    double[] durations = new double[Math.max(20_000, 400 * workers)];
    double[] works = new double[durations.length];
    for (int ended = 0; ended < durations.length; ) {
      if (running.isEmpty() || nextArrival < running.element().endsAt()) {
        now = nextArrival;
        nextArrival += (long) (exponential(random) * meanNanos / load);
        offered++;
        refused += admit() ? 0 : 1;
      } else {
        Call call = running.remove();
        now = call.endsAt();
        limit.ended(call.arrivedAt(), now, false);
        works[ended] = (double) call.work();
        durations[ended++] = (double) (now - call.arrivedAt());
      }
      while (running.size() < workers && !queued.isEmpty()) {
        long work = (long) (jitter.draw(random) * meanNanos);
        running.add(new Call(queued.remove(), work, now + work));
      }
    }
    double busy = DoubleStream.of(works).sum() / workers / (double) (now - start);
    return new Phase(busy, refused / offered, p99(durations) / p99(works));
  }

  private boolean admit() {
    int inProgress = queued.size() + running.size();
    if (inProgress >= limit.limit()) {
      return false;
    }
    limit.started(inProgress + 1);
    queued.add(now);
    return true;
  }

  private static double exponential(Random random) {
    return -Math.log(1 - random.nextDouble());
  }

  private static double p99(double[] values) {
    return DoubleStream.of(values).sorted().toArray()[values.length * 99 / 100];
  }
}
