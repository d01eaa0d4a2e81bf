package dev.ratelimit.simulate;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The clients of one rule, in bounded memory. When there are too many, it keeps the busiest, and a
 * sample by hash that is halved as often as needed and stands for the rest.
 */
final class Clients {
  static final Yardstick.Reading[] UNMEASURED = {};

  private final Map<String, Client> byKey = new HashMap<>();
  private final Function<String, Yardstick.Reading[]> readings;
  private final int most;
  private int halvings;

  static final class Client {
    final String key;
    final Yardstick.Reading[] readings;
    long calls;
    long delayed;
    long refused;

    Client(String key, Yardstick.Reading[] readings) {
      this.key = key;
      this.readings = readings;
    }

    long touches() {
      return delayed + refused;
    }
  }

  Clients(int most, Function<String, Yardstick.Reading[]> readings) {
    this.most = most;
    this.readings = readings;
  }

  Client named(String key) {
    Client client = byKey.get(key);
    if (client == null) {
      if (byKey.size() >= most) {
        makeRoom();
      }
      client = new Client(key, readings.apply(key));
      byKey.put(key, client);
    }
    return client;
  }

  /** Returns how many clients each one in the sample stands for. */
  long weight() {
    return 1L << halvings;
  }

  Stream<Client> sample() {
    return byKey.values().stream().filter(this::isSampled);
  }

  /** Returns those that were refused most, and then those that were delayed most. */
  Stream<Client> mostTouched() {
    return byKey.values().stream()
        .filter(client -> client.touches() > 0)
        .sorted(
            Comparator.<Client>comparingLong(client -> -client.refused)
                .thenComparingLong(client -> -client.delayed)
                .thenComparing(client -> client.key));
  }

  private void makeRoom() {
    while (sample().count() > most / 4) {
      halvings++;
    }
    long[] calls = byKey.values().stream().mapToLong(client -> client.calls).sorted().toArray();
    long light = calls[calls.length - 1 - most / 4];
    byKey.values().removeIf(client -> client.calls <= light && !isSampled(client));
  }

  /** String's own hash is the same for many addresses, which would keep them in or out together. */
  private boolean isSampled(Client client) {
    long hash = 0;
    for (int i = 0; i < client.key.length(); i++) {
      hash = (hash ^ (hash >>> 29) ^ client.key.charAt(i)) * 0x9E3779B97F4A7C15L;
    }
    return Long.numberOfLeadingZeros(hash) >= halvings;
  }
}
