package dev.ratelimit.rule;

import java.util.Arrays;

/** The units of time in rules files and messages, from the longest down. */
enum Unit {
  DAY(86_400_000_000_000L, "d day days"),
  HOUR(3_600_000_000_000L, "h hr hrs hour hours"),
  MINUTE(60_000_000_000L, "min m mins minute minutes"),
  SECOND(1_000_000_000, "s sec secs second seconds"),
  MILLISECOND(1_000_000, "ms milli millis millisecond milliseconds"),
  MICROSECOND(1_000, "us micro micros microsecond microseconds"),
  NANOSECOND(1, "ns nano nanos nanosecond nanoseconds");

  final long nanos;
  private final String names;

  Unit(long nanos, String names) {
    this.nanos = nanos;
    this.names = names;
  }

  String symbol() {
    return names.substring(0, names.indexOf(' '));
  }

  boolean isCalled(String name) {
    return Arrays.asList(names.split(" ", -1)).contains(name);
  }
}
