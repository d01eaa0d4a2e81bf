package dev.ratelimit.report.metrics;

import dev.ratelimit.report.RuleSnapshot;
import dev.ratelimit.report.Snapshot;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a snapshot for Prometheus. It uses no registry, and so none of the settings that the host
 * may have for its own copy of the library.
 */
public final class Prometheus {
  public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private static final String PREFIX = "ratelimit_";
  private static final String COUNTER_SUFFIX = "_total";

  private Prometheus() {}

  /** Returns the text of {@code /metrics}. */
  public static byte[] textOf(Snapshot snapshot) {
    Map<Labels, RuleSnapshot> rules = new LinkedHashMap<>();
    for (RuleSnapshot rule : snapshot.rules) {
      rules.put(Labels.of("rule", rule.name, "dry_run", String.valueOf(rule.dryRun)), rule);
    }
    List<MetricSnapshot> metrics = new ArrayList<>();
    metrics.add(calls(rules));
    metrics.add(waits(rules));
    add(Figures.OF_RULE, rules, metrics);
    add(Figures.OF_AGENT, Collections.singletonMap(Labels.EMPTY, snapshot), metrics);

    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(metrics));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toByteArray();
  }

  private static MetricSnapshot calls(Map<Labels, RuleSnapshot> rules) {
    Map<Labels, Double> values = new LinkedHashMap<>();
    rules.forEach(
        (labels, rule) -> {
          values.put(labels.add("outcome", "admitted"), (double) rule.admitted);
          values.put(labels.add("outcome", "rejected"), (double) rule.rejected);
        });
    return counter(
        "calls_total", "Calls that a rule admitted, delayed or not, or refused.", values);
  }

  private static MetricSnapshot waits(Map<Labels, RuleSnapshot> rules) {
    HistogramSnapshot.Builder histogram =
        HistogramSnapshot.builder().name(PREFIX + "wait_seconds").help("Waits of delayed calls.");
    rules.forEach(
        (labels, rule) -> {
          ClassicHistogramBuckets.Builder buckets = ClassicHistogramBuckets.builder();
          for (RuleSnapshot.WaitBucket bucket : rule.waits) {
            Double bound = bucket.upToSeconds;
            buckets.bucket(bound == null ? Double.POSITIVE_INFINITY : bound, bucket.calls);
          }
          histogram.dataPoint(
              HistogramDataPointSnapshot.builder()
                  .labels(labels)
                  .classicHistogramBuckets(buckets.build())
                  .sum(rule.totalWaitSeconds)
                  .build());
        });
    return histogram.build();
  }

  private static <S> void add(
      List<Figure<S>> figures, Map<Labels, S> sources, List<MetricSnapshot> metrics) {
    for (Figure<S> figure : figures) {
      String name = figure.metric;
      if (name != null) {
        Map<Labels, Double> values = new LinkedHashMap<>();
        sources.forEach((labels, source) -> putIfNumber(labels, figure.in(source), values));
        metrics.add(
            name.endsWith(COUNTER_SUFFIX)
                ? counter(name, figure.help, values)
                : gauge(name, figure.help, values));
      }
    }
  }

  private static void putIfNumber(Labels labels, @Nullable Object value, Map<Labels, Double> into) {
    if (value instanceof Number) {
      into.put(labels, ((Number) value).doubleValue());
    }
  }

  private static MetricSnapshot counter(String name, String help, Map<Labels, Double> values) {
    String stem = name.substring(0, name.length() - COUNTER_SUFFIX.length());
    CounterSnapshot.Builder counter = CounterSnapshot.builder().name(PREFIX + stem).help(help);
    values.forEach(
        (labels, value) ->
            counter.dataPoint(
                CounterDataPointSnapshot.builder().labels(labels).value(value).build()));
    return counter.build();
  }

  private static MetricSnapshot gauge(String name, String help, Map<Labels, Double> values) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(PREFIX + name).help(help);
    values.forEach(
        (labels, value) ->
            gauge.dataPoint(GaugeDataPointSnapshot.builder().labels(labels).value(value).build()));
    return gauge.build();
  }
}
