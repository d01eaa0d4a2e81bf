package dev.ratelimit.kind.httpserver;

import dev.ratelimit.rule.Addresses;
import inet.ipaddr.IPAddress;
import org.jspecify.annotations.Nullable;

/**
 * An address that a request has come from or through. One that is IPv4 in its canonical spelling,
 * as most are, goes without the address library, which would double the cost of a request.
 */
final class Hop {
  private static final long OTHER_SPELLING = -1;

  private final String text;
  private final long number;
  private final @Nullable IPAddress parsed;

  private Hop(String text, long number, @Nullable IPAddress parsed) {
    this.text = text;
    this.number = number;
    this.parsed = parsed;
  }

  /** Returns null for text that is no address. */
  static @Nullable Hop parse(String text) {
    long number = numberOf(text);
    if (number != OTHER_SPELLING) {
      return new Hop(text, number, null);
    }
    IPAddress parsed = Addresses.parse(text);
    return parsed == null ? null : new Hop(text, OTHER_SPELLING, parsed);
  }

  /** See {@link Addresses#keyOf(IPAddress)}. */
  String key() {
    return parsed == null ? text : Addresses.keyOf(parsed);
  }

  boolean isIn(Range range) {
    return parsed == null
        ? range.lowestIpv4 <= number && number <= range.highestIpv4
        : range.block.contains(parsed);
  }

  /** Reads four numbers from 0 to 255, between dots and without leading zeros. */
  private static long numberOf(String text) {
    long number = 0;
    int at = 0;
    for (int octets = 0; octets < 4; octets++) {
      if (octets > 0 && !text.startsWith(".", at++)) {
        return OTHER_SPELLING;
      }
      int start = at;
      int octet = 0;
      for (; at < text.length() && isDigit(text.charAt(at)) && octet <= 255; at++) {
        octet = 10 * octet + text.charAt(at) - '0';
      }
      if (at == start || octet > 255 || (text.charAt(start) == '0' && at > start + 1)) {
        return OTHER_SPELLING;
      }
      number = number << 8 | octet;
    }
    return at == text.length() ? number : OTHER_SPELLING;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** A block of addresses. For one of IPv6, no number lies between the two bounds. */
  static final class Range {
    private final IPAddress block;
    private final long lowestIpv4;
    private final long highestIpv4;

    Range(IPAddress block) {
      this.block = block;
      this.lowestIpv4 = block.isIPv4() ? block.toIPv4().longValue() : 0;
      this.highestIpv4 = block.isIPv4() ? block.toIPv4().upperLongValue() : -1;
    }
  }
}
