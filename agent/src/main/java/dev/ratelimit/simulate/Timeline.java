package dev.ratelimit.simulate;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** Counts calls over any length of time in a fixed number of steps, which widen as needed. */
final class Timeline {
  enum Series {
    OFFERED,
    ADMITTED,
    DELAYED,
    REFUSED
  }

  private static final int STEPS = 240;

  private final Map<Series, long[]> counts = new EnumMap<>(Series.class);
  private final long origin;
  private long step;
  private long last;

  Timeline(long origin, long step) {
    this.origin = origin;
    this.step = step;
    this.last = origin;
  }

  void add(Series series, long time) {
    reach(time);
    countsOf(series)[(int) ((time - origin) / step)]++;
  }

  long last() {
    return last;
  }

  /** Returns the steps up to a time, so that several charts can have one axis. */
  RuleReport.Chart chartUntil(long end) {
    reach(end);
    RuleReport.Chart chart = new RuleReport.Chart();
    chart.stepSeconds = step / 1e9;
    for (Series series : Series.values()) {
      long[] used = Arrays.copyOf(countsOf(series), (int) ((last - origin) / step) + 1);
      chart.calls.put(series.name().toLowerCase(Locale.ROOT), used);
    }
    return chart;
  }

  private long[] countsOf(Series series) {
    return counts.computeIfAbsent(series, unused -> new long[STEPS]);
  }

  private void reach(long time) {
    last = Math.max(last, time);
    for (; (last - origin) / STEPS >= step; step *= 2) {
      for (long[] series : counts.values()) {
        for (int i = 0; i < STEPS; i++) {
          series[i] = 2 * i < STEPS ? series[2 * i] + series[2 * i + 1] : 0;
        }
      }
    }
  }
}
