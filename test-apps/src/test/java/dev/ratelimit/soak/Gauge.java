package dev.ratelimit.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The samples of something that must not grow. The first third is the warm-up. The other two are
 * compared by their medians, which one odd sample does not move.
 */
final class Gauge {
  final String name;
  private final long allowance;
  private final List<Long> samples = new ArrayList<>();

  Gauge(String name, long allowance) {
    this.name = name;
    this.allowance = allowance;
  }

  long add(long sample) {
    samples.add(sample);
    return sample;
  }

  boolean isFlat() {
    return medianOfThird(2) - medianOfThird(1) <= allowance;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s: %d in the middle third and %d in the last, where %d more is allowed",
        name,
        medianOfThird(1),
        medianOfThird(2),
        allowance);
  }

  private long medianOfThird(int index) {
    List<Long> third =
        samples.subList(samples.size() * index / 3, samples.size() * (index + 1) / 3);
    return third.stream().sorted().toList().get(third.size() / 2);
  }
}
