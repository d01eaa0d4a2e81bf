package dev.ratelimit.simulate;

import dev.ratelimit.gate.Limiter;
import dev.ratelimit.gate.Tally;
import dev.ratelimit.limit.Rate;
import dev.ratelimit.log.Printable;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.Words;
import dev.ratelimit.simulate.Clients.Client;
import dev.ratelimit.simulate.Timeline.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Notes what one rule does with each call, beyond the counts that the gate keeps. */
final class Ledger {
  private static final int MOST_NAMED = 10;

  private final Limiter limiter;
  final Timeline timeline;
  private final Rule rule;
  private final boolean keyed;
  private final List<Yardstick> yardsticks = new ArrayList<>();
  private final Clients clients;
  private final Yardstick.Reading[] together;
  private final Distribution waits = new Distribution();
  private long longestWait;
  private long offered;
  private long refusedByOthers;

  Ledger(Limiter limiter, Timeline timeline, int mostClients) {
    this.limiter = limiter;
    this.timeline = timeline;
    rule = limiter.rule();
    keyed = rule.counting().isKeyed();
    rule.limits().forEach(limit -> yardsticks.add(new Yardstick(limit)));
    together = newReadings(false);
    clients =
        new Clients(
            mostClients,
            key ->
                keyed
                    ? newReadings(rule.policies().overrides.apply(key) != null)
                    : Clients.UNMEASURED);
  }

  /** Notes an arrival. Under a rule without a key, a client is known by its address. */
  Client offer(String key, String address, long time, long cost, boolean counts) {
    Client client = clients.named(keyed ? key : address);
    client.calls++;
    offered++;
    timeline.add(Series.OFFERED, time);
    for (Yardstick.Reading reading : keyed ? client.readings : together) {
      reading.offer(time, cost, counts);
    }
    return client;
  }

  void refuse(Client client, long arrivedAt) {
    client.refused++;
    timeline.add(Series.REFUSED, arrivedAt);
  }

  void refusedByAnother() {
    refusedByOthers++;
  }

  void delay(Client client, long wait) {
    client.delayed++;
    waits.addRoughly(wait);
    longestWait = Math.max(longestWait, wait);
  }

  /** Notes permits that were given and not given back. */
  void charge(Client client, long time, long cost) {
    for (Yardstick.Reading reading : keyed ? client.readings : together) {
      reading.admit(time, cost);
    }
  }

  boolean isEmpty() {
    return offered == 0;
  }

  RuleReport report(double from, long end) {
    RuleReport report = new RuleReport(rule);
    Tally tally = limiter.tally();
    report.admitted = tally.admitted();
    report.delayed = tally.delayed();
    report.rejected = tally.rejected();
    report.refusedByOthers = refusedByOthers;
    report.waitSeconds = waitSeconds();
    reportClients(report);
    for (int i = 0; i < yardsticks.size(); i++) {
      report.limits.add(yardsticks.get(i).report(peaksUnder(i)));
    }
    RuleReport.Chart chart = timeline.chartUntil(end);
    if (!rule.limits().isEmpty() && (!keyed || report.clients == 1)) {
      Rate rate = rule.limits().get(0).rate();
      chart.limitPerSecond = rate.permits() * 1e9 / rate.periodNanos();
    }
    chart.from = from;
    report.chart = chart;
    if (tally.forgotten() > 0) {
      report.notes.add(
          "For want of room under max-keys, "
              + Words.count(tally.forgotten())
              + " keys were forgotten while in use.");
    }
    return report;
  }

  private void reportClients(RuleReport report) {
    report.clients = Math.min(offered, clients.sample().count() * clients.weight());
    long sampled = clients.sample().filter(client -> client.touches() > 0).count();
    long touched = Math.max(sampled * clients.weight(), clients.mostTouched().count());
    report.clientsTouched = Math.min(report.clients, touched);
    clients
        .mostTouched()
        .limit(MOST_NAMED)
        .forEach(client -> report.mostTouched.add(touched(client)));
    if (clients.weight() > 1) {
      report.notes.add(
          "There are too many clients to follow each, so the figures about clients are estimates from the busiest and 1 in "
              + Words.count(clients.weight())
              + " of the rest.");
    }
  }

  private RuleReport.Touched touched(Client client) {
    RuleReport.Touched touched = new RuleReport.Touched();
    touched.client = keyed ? rule.counting().reveal(client.key) : Printable.of(client.key);
    touched.calls = client.calls;
    touched.delayed = client.delayed;
    touched.rejected = client.refused;
    return touched;
  }

  private Distribution peaksUnder(int limit) {
    Distribution peaks = new Distribution();
    clients
        .sample()
        .filter(client -> keyed && !client.readings[limit].overridden)
        .forEach(client -> peaks.add(client.readings[limit].peak));
    return peaks;
  }

  private Map<String, Double> waitSeconds() {
    Map<String, Double> seconds = new LinkedHashMap<>();
    if (!waits.isEmpty()) {
      for (int percent : new int[] {50, 90, 99}) {
        seconds.put("p" + percent, waits.atPermille(percent * 10) / 1e9);
      }
      seconds.put("max", longestWait / 1e9);
    }
    return seconds;
  }

  private Yardstick.Reading[] newReadings(boolean overridden) {
    Yardstick.Reading[] readings = new Yardstick.Reading[yardsticks.size()];
    Arrays.setAll(readings, i -> yardsticks.get(i).new Reading(overridden));
    return readings;
  }
}
