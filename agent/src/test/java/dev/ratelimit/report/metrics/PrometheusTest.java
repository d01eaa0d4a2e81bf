package dev.ratelimit.report.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.gate.Bench;
import dev.ratelimit.report.RedisSnapshot;
import dev.ratelimit.report.RuleSnapshot;
import dev.ratelimit.report.Snapshot;
import dev.ratelimit.report.Snapshots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PrometheusTest {
  private final Snapshot snapshot = new Snapshot();
  private RuleSnapshot rule;

  @BeforeEach
  void refuseSomeCalls() {
    Bench bench = new Bench("api: key = arg0, limit = 2/s, concurrency = 9, dry-run = true");
    bench.passing(5, "tenant");
    rule = Snapshots.of(bench.gate.limiters().iterator().next(), true);
    snapshot.rules.add(rule);
  }

  private String text() {
    return new String(Prometheus.textOf(snapshot), UTF_8);
  }

  @Test
  void callsAreCountedByOutcomeAndNeverByKey() {
    assertThat(text())
        .contains("ratelimit_calls_total{dry_run=\"true\",outcome=\"admitted\",rule=\"api\"} 2.0")
        .contains("ratelimit_calls_total{dry_run=\"true\",outcome=\"rejected\",rule=\"api\"} 3.0")
        .doesNotContain("tenant");
  }

  @Test
  void waitBucketsAddUp() {
    rule.waits.get(0).calls = 2;
    rule.waits.get(1).calls = 3;
    rule.waits.get(rule.waits.size() - 1).calls = 1;
    assertThat(text()).contains("le=\"0.001\"} 2\n", "le=\"0.005\"} 5\n", "le=\"+Inf\"} 6\n");
  }

  @Test
  void aRuleWithoutALimitHasNoSeriesForIt() {
    rule.limitPerSecond = null;
    assertThat(text()).doesNotContain("ratelimit_limit_per_second{");
  }

  @Test
  void redisHasSeriesOnlyWhereARuleNeedsIt() {
    assertThat(text()).doesNotContain("\nratelimit_redis_up");

    snapshot.redis = new RedisSnapshot();
    snapshot.redis.outages = 2;
    assertThat(text()).contains("ratelimit_redis_up 0.0", "ratelimit_redis_outages_total 2.0");
  }

  @Test
  void aNameStaysInsideItsLabel() {
    rule.name = "é\"} 1\n\\";
    assertThat(text()).contains("rule=\"é\\\"} 1\\n\\\\\"}");
  }

  @Test
  void theAlertsUseOnlyMetricsThatExist() throws IOException {
    List<String> series = text().lines().map(line -> line.split("[{ ]", 2)[0]).toList();
    assertThat(metricsIn(Files.readString(Path.of("../config-examples/prometheus-alerts.yml"))))
        .isNotEmpty()
        .isSubsetOf(series);
  }

  @Test
  void theManualListsEachMetricAndAttribute() throws IOException {
    snapshot.redis = new RedisSnapshot();
    String manual = Files.readString(Path.of("../docs/monitoring.md"));
    String types = String.join("\n", text().lines().filter(l -> l.startsWith("# TYPE")).toList());
    assertThat(metricsIn(manual)).hasSameElementsAs(metricsIn(types));
    assertThat(Stream.concat(Figures.OF_AGENT.stream(), Figures.OF_RULE.stream()))
        .allSatisfy(figure -> assertThat(manual).contains("`" + figure.attribute + "`"));
  }

  private static List<String> metricsIn(String text) {
    return Pattern.compile("ratelimit_\\w+").matcher(text).results().map(m -> m.group()).toList();
  }
}
