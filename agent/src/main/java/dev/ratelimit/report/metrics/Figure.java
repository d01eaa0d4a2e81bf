package dev.ratelimit.report.metrics;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One value of a snapshot, with its names in JMX and in Prometheus. */
final class Figure<S> {
  final String attribute;
  final Class<?> type;
  final String help;
  private final Function<S, ? extends @Nullable Object> reader;

  /** Null where only JMX has the figure. A name that ends in {@code _total} is a counter's. */
  final @Nullable String metric;

  private Figure(
      String attribute,
      @Nullable String metric,
      Class<?> type,
      String help,
      Function<S, ? extends @Nullable Object> reader) {
    this.attribute = attribute;
    this.metric = metric;
    this.type = type;
    this.help = help;
    this.reader = reader;
  }

  static <S> Figure<S> whole(
      String attribute, String metric, String help, Function<S, @Nullable Number> reader) {
    return new Figure<>(
        attribute,
        metric,
        Long.class,
        help,
        snapshot -> {
          Number value = reader.apply(snapshot);
          return value == null ? null : value.longValue();
        });
  }

  static <S> Figure<S> real(
      String attribute, String metric, String help, Function<S, @Nullable Double> reader) {
    return new Figure<>(attribute, metric, Double.class, help, reader);
  }

  static <S, V> Figure<S> jmxOnly(
      String attribute, Class<V> type, String help, Function<S, @Nullable V> reader) {
    return new Figure<>(attribute, null, type, help, reader);
  }

  /** Returns null where the figure does not apply, as a limit to a rule without one. */
  @Nullable Object in(S snapshot) {
    return reader.apply(snapshot);
  }
}
