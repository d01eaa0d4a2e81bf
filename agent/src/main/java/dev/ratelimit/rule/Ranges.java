package dev.ratelimit.rule;

import inet.ipaddr.IPAddress;
import java.util.HashMap;
import java.util.Map;

/** Address ranges with a rank each. A look-up costs one hash for each length of prefix in use. */
final class Ranges {
  private static final int LONGEST_RANGE = 50;

  private final Map<Integer, Map<IPAddress, Integer>> byPrefix = new HashMap<>();

  void add(IPAddress range, int rank) {
    int prefix = Addresses.prefixOf(range);
    byPrefix.computeIfAbsent(prefix, any -> new HashMap<>()).putIfAbsent(range, rank);
  }

  /** Returns the best rank of the ranges that hold an address, or an IPv6 client's whole /64. */
  int rankOf(String value) {
    boolean isRange = value.length() <= LONGEST_RANGE && value.indexOf('/') > 0;
    IPAddress address = isRange ? Addresses.parseRange(value) : Addresses.parse(value);
    int best = Values.NONE;
    for (Map.Entry<Integer, Map<IPAddress, Integer>> ranges : byPrefix.entrySet()) {
      if (address != null && ranges.getKey() <= Addresses.prefixOf(address)) {
        IPAddress block = address.toPrefixBlock(ranges.getKey());
        best = Math.min(best, ranges.getValue().getOrDefault(block, Values.NONE));
      }
    }
    return best;
  }
}
