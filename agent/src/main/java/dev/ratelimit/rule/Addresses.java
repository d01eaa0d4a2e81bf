package dev.ratelimit.rule;

import inet.ipaddr.AddressStringParameters.RangeParameters;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads IP addresses from text, and never asks DNS. The first use loads the address library. */
public final class Addresses {
  public static final int HIGHEST_PORT = 65_535;

  private static final int LONGEST_ADDRESS = 80;
  private static final int IPV6_CLIENT_PREFIX = 64;
  private static final IPAddressStringParameters ADDRESS = strict().allowPrefix(false).toParams();
  private static final IPAddressStringParameters RANGE = strict().toParams();

  /** The library lets such a number overflow, and reads /4294967296 as /0. */
  private static final Pattern HUGE_PREFIX = Pattern.compile("/0*+\\p{Nd}{4}");

  private Addresses() {}

  /** Reads one address, with or without brackets, zone and port. Returns null for other text. */
  public static @Nullable IPAddress parse(String text) {
    if (text.length() > LONGEST_ADDRESS) {
      return null;
    }
    IPAddress address = new IPAddressString(bare(text), ADDRESS).getAddress();
    return address == null ? null : unmapped(address);
  }

  /** Reads an address or a range such as {@code 10.0.0.0/8}. Returns null for other text. */
  public static @Nullable IPAddress parseRange(String text) {
    if (text.length() > LONGEST_ADDRESS || HUGE_PREFIX.matcher(text).find()) {
      return null;
    }
    IPAddress range = new IPAddressString(text, RANGE).getAddress();
    return range == null ? null : unmapped(range.isPrefixed() ? range.toPrefixBlock() : range);
  }

  /** Returns what a client is counted by. One IPv6 subscriber holds a whole /64. */
  public static String keyOf(IPAddress address) {
    return (address.isIPv4() ? address : address.toPrefixBlock(IPV6_CLIENT_PREFIX))
        .toCanonicalString();
  }

  /** Returns the key of a peer, or its own text if that is no address. */
  public static String keyOf(String peer) {
    IPAddress address = parse(peer);
    return address == null ? peer : keyOf(address);
  }

  /** Returns whether a text is meant as an address, a range or the start of an address. */
  static boolean isAddressLike(String text) {
    return text.matches("(\\d{1,3}\\.){1,3}\\*[.*]*") || parseRange(text) != null;
  }

  /** Widens an IPv6 range to what a client is counted by, if it is narrower. */
  public static IPAddress widenedToClient(IPAddress range) {
    return range.isIPv6() && prefixOf(range) > IPV6_CLIENT_PREFIX
        ? range.toPrefixBlock(IPV6_CLIENT_PREFIX)
        : range;
  }

  static int prefixOf(IPAddress range) {
    Integer prefix = range.getNetworkPrefixLength();
    return prefix == null ? range.getBitCount() : prefix;
  }

  private static String bare(String text) {
    int colon = text.indexOf(':');
    int bracket = text.indexOf(']');
    String address = text;
    if (text.startsWith("[") && bracket > 0) {
      address = text.substring(1, bracket);
    } else if (colon >= 0 && colon == text.lastIndexOf(':')) {
      address = text.substring(0, colon);
    }
    int zone = address.indexOf('%');
    return zone < 0 ? address : address.substring(0, zone);
  }

  private static IPAddress unmapped(IPAddress address) {
    boolean mapped = address.isIPv6() && address.toIPv6().isIPv4Mapped();
    return mapped ? address.toIPv6().getEmbeddedIPv4Address() : address;
  }

  /** By default the library also reads "", "*", "1-2.3.4.5" and "12345" as addresses. */
  private static IPAddressStringParameters.Builder strict() {
    return new IPAddressStringParameters.Builder()
        .allowEmpty(false)
        .allowAll(false)
        .allowPrefixOnly(false)
        .allowMask(false)
        .allowSingleSegment(false)
        .allow_inet_aton(false)
        .setRangeOptions(RangeParameters.NO_RANGE);
  }
}
