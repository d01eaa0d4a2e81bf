package dev.ratelimit.limit;

import java.util.List;

/** Carries what a key has used over to changed limits, so that a reload refills nothing. */
public final class Succession {
  private Succession() {}

  /** Returns the meters for the new limits. A limit that has not changed keeps its meter. */
  public static Meter[] carry(List<Limit> from, Meter[] meters, List<Limit> to, long now) {
    Meter[] next = new Meter[to.size()];
    for (int i = 0; i < next.length; i++) {
      Limit limit = to.get(i);
      int same = from.indexOf(limit);
      if (same >= 0) {
        next[i] = meters[same];
      } else if (from.isEmpty()) {
        next[i] = limit.newMeter();
      } else {
        int source = nearestInPeriod(from, limit);
        next[i] = carry(from.get(source), meters[source], limit, now);
      }
    }
    return next;
  }

  private static Meter carry(Limit old, Meter meter, Limit limit, long now) {
    Meter next = limit.newMeter();
    long blocked = meter.waitFor(now, 0, 1);
    // A large call's debt is paid at the new rate, but blocks no longer than it was going to.
    double debt = (double) blocked * Math.min(perNano(old.rate()), perNano(limit.rate()));
    if (isDebt(blocked, old, now) && debt > (double) limit.capacity()) {
      next.take(now, Math.min((long) Math.ceil(debt), Limit.MAX_COST), false);
      return next;
    }
    double[] surplus = {0};
    meter.tellUse(now, (takenAt, permits) -> surplus[0] += next.inherit(now, takenAt, permits));
    next.inheritWarmth(now, meter.warmth(now));
    return surplus[0] > 0 ? new WithSurplus(next, surplus[0], meter.idleFrom()) : next;
  }

  /** A long month or day can hold a key for more than the period without any debt. */
  private static boolean isDebt(long blocked, Limit limit, long now) {
    if (blocked <= limit.rate().periodNanos()) {
      return false;
    }
    Meter full = limit.newMeter();
    full.take(now, limit.capacity(), false);
    return !(limit instanceof FixedWindow) || blocked > full.waitFor(now, 0, 1);
  }

  private static int nearestInPeriod(List<Limit> limits, Limit other) {
    int nearest = 0;
    for (int i = 1; i < limits.size(); i++) {
      if (distance(limits.get(i), other) < distance(limits.get(nearest), other)) {
        nearest = i;
      }
    }
    return nearest;
  }

  private static double distance(Limit a, Limit b) {
    return Math.abs(Math.log((double) a.rate().periodNanos() / b.rate().periodNanos()));
  }

  private static double perNano(Rate rate) {
    return (double) rate.permits() / rate.periodNanos();
  }

  /**
   * A meter whose key had used more than the new limit holds. The key is at its limit and not in
   * debt; the surplus counts only if the limit is raised again while the old one would have run.
   */
  private static final class WithSurplus implements Meter {
    private final Meter meter;
    private final double surplus;
    private final long until;

    WithSurplus(Meter meter, double surplus, long until) {
      this.meter = meter;
      this.surplus = surplus;
      this.until = until;
    }

    @Override
    public long waitFor(long now, long ahead, long cost) {
      return meter.waitFor(now, ahead, cost);
    }

    @Override
    public void take(long now, long cost, boolean waited) {
      meter.take(now, cost, waited);
    }

    @Override
    public void refund(long takenAt, long cost) {
      meter.refund(takenAt, cost);
    }

    @Override
    public void refused(long now) {
      meter.refused(now);
    }

    @Override
    public double usage(long now) {
      return meter.usage(now);
    }

    @Override
    public long idleFrom() {
      return Math.max(meter.idleFrom(), until);
    }

    @Override
    public void tellUse(long now, Use use) {
      meter.tellUse(now, use);
      if (now < until) {
        use.taken(now, surplus);
      }
    }

    @Override
    public double inherit(long now, long takenAt, double permits) {
      return meter.inherit(now, takenAt, permits);
    }

    @Override
    public double warmth(long now) {
      return meter.warmth(now);
    }
  }
}
