package dev.ratelimit.simulate;

import static java.util.stream.Collectors.toList;

import dev.ratelimit.rule.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** How made-up calls are spread over time. A period starts where a fixed window does. */
enum Shape {
  /** Even. */
  STEADY {
    @Override
    double periodAt(double share, int periods) {
      return share * periods;
    }
  },
  /** Every second period has all its calls in its first tenth, and the one between has none. */
  BURST {
    @Override
    double periodAt(double share, int periods) {
      double bursts = share * busyPeriods(periods);
      return 2 * Math.floor(bursts) + bursts % 1 / 10;
    }

    @Override
    double busyPeriods(int periods) {
      return Math.ceil(periods / 2.0);
    }
  },
  /** Rising evenly from nothing to the full rate. */
  RAMP {
    @Override
    double periodAt(double share, int periods) {
      return Math.sqrt(share) * periods;
    }

    @Override
    double busyPeriods(int periods) {
      return periods / 2.0;
    }
  },
  /** One period's calls, half in the last tenth of a period and half in the first of the next. */
  SPIKE {
    @Override
    double periodAt(double share, int periods) {
      return 0.9 + share / 5;
    }

    @Override
    double busyPeriods(int periods) {
      return 1;
    }
  };

  static Shape named(String text) {
    List<String> names = Arrays.stream(values()).map(Shape::toString).collect(toList());
    try {
      return values()[names.indexOf(Spelling.oneOf("traffic", text, names))];
    } catch (IllegalArgumentException unknown) {
      throw new BadInput("--traffic: " + unknown.getMessage());
    }
  }

  /** Returns the time, in periods, by which that share of the calls has arrived. */
  abstract double periodAt(double share, int periods);

  /** Returns how many periods at the full rate have as many calls. */
  double busyPeriods(int periods) {
    return periods;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
