package dev.ratelimit.bench.whole;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;

/** Measurements of one quantity, in the order of their rounds. */
final class Samples {
  private final List<Double> values = new ArrayList<>();

  void add(double value) {
    values.add(value);
  }

  /** Divides round by round, which cancels the drift of the machine's speed. */
  Samples over(Samples peer) {
    return combine(peer, (own, other) -> own / other);
  }

  Samples minus(Samples peer) {
    return combine(peer, (own, other) -> own - other);
  }

  double quantile(double share) {
    return values.stream().sorted().toList().get((int) Math.round(share * (values.size() - 1)));
  }

  double median() {
    return quantile(0.5);
  }

  /** Returns the overall rate, if these are the rates of rounds of equal work. */
  double harmonicMean() {
    return values.size() / values.stream().mapToDouble(rate -> 1 / rate).sum();
  }

  /** Returns the median and, in brackets, the quartiles. */
  String describe(int decimals) {
    String number = "%,." + decimals + "f";
    return String.format(
        Locale.ROOT,
        number + " (" + number + " to " + number + ")",
        median(),
        quantile(0.25),
        quantile(0.75));
  }

  private Samples combine(Samples peer, DoubleBinaryOperator operation) {
    Samples results = new Samples();
    for (int i = 0; i < values.size(); i++) {
      results.add(operation.applyAsDouble(values.get(i), peer.values.get(i)));
    }
    return results;
  }
}
