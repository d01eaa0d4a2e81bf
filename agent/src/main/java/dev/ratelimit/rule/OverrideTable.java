package dev.ratelimit.rule;

import dev.ratelimit.limit.Limit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A rule's {@code overrides}: from a result of {@link Counting#keyOf} to the first that matches.
 */
final class OverrideTable implements Function<String, @Nullable Allowance> {
  private static final int MOST_DESCRIBED = 5;
  private static final List<String> SETTINGS =
      Arrays.asList("key", "limit", "burst", "concurrency");

  final List<Allowance> allowances = new ArrayList<>();

  private final KeyedCounting counting;
  private final Map<Key, Values> values = new LinkedHashMap<>();
  private final StringJoiner words = new StringJoiner(", ");

  /** The ranks of values too long for a key to hold. Digests must wait until they are needed. */
  private final Map<Key, Map<String, Integer>> shortened = new ConcurrentHashMap<>();

  /** Reads the overrides of a rule. Mistakes are recorded on it. */
  OverrideTable(Setting rule, Limits limits, KeyedCounting counting) {
    this.counting = counting;
    counting.keys().forEach(key -> values.put(key, Values.ofOverrides()));
    for (Setting override : rule.get("overrides").items()) {
      if (override.isBlock()) {
        read(override, rule, limits);
      } else {
        override.problem("an override is a block, as in { key = gold, limit = \"1000/s\" }");
      }
    }
  }

  private void read(Setting override, Setting rule, Limits ruleLimits) {
    int problemsBefore = rule.problemCount();
    override.allowOnly(SETTINGS);
    if (rule.problemCount() == problemsBefore) {
      checkComplete(override);
    }
    values.values().forEach(each -> each.rank = allowances.size());
    List<String> keys = override.get("key").eachVerbatim(text -> Values.addToEach(values, text));
    if (!keys.isEmpty() && keys.stream().allMatch(this::isTakenEarlier)) {
      override.problem("an earlier override matches every key of this one; put this one first");
    }
    boolean liftsLimit = override.get("limit").is("unlimited");
    if (liftsLimit) {
      override.get("burst").hasNoEffect("where the limit is unlimited");
    }
    Limits limits = liftsLimit ? null : ruleLimits.overriddenBy(override, rule);
    Setting most = override.get("concurrency");
    Concurrency concurrency =
        most.is("unlimited")
            ? Concurrency.NONE
            : Concurrency.read(most.isPresent() ? most : rule.get("concurrency"));
    if (rule.problemCount() > problemsBefore) {
      return;
    }
    List<Limit> built = limits == null ? Collections.emptyList() : limits.build();
    boolean exempt = built.isEmpty() && !concurrency.isSet();
    allowances.add(
        exempt ? Allowance.EXEMPT : new Allowance(built, concurrency.most, concurrency.adaptive));
    if (allowances.size() <= MOST_DESCRIBED) {
      String amount = exempt ? "no limit" : Description.amount(limits, concurrency);
      words.add(amount + " where the key is " + Words.values(keys, counting.keys()));
    }
  }

  private boolean isTakenEarlier(String value) {
    return !value.contains("*")
        && !value.contains("/")
        && values.values().stream().allMatch(each -> each.rankOf(value) < allowances.size());
  }

  private static void checkComplete(Setting override) {
    if (!override.get("key").isPresent()) {
      override.problem("an override must say for which values, as in key = [gold, silver]");
    } else if (override.children().size() == 1) {
      override.problem("this override changes nothing; give it a limit, a burst or a concurrency");
    }
  }

  @Override
  public @Nullable Allowance apply(String key) {
    int[] best = {Values.NONE};
    counting.spelling.forEachValue(
        key, (part, value) -> best[0] = Math.min(best[0], rankOf(part, value)));
    return best[0] == Values.NONE ? null : allowances.get(best[0]);
  }

  private int rankOf(Key key, String value) {
    Values named = Objects.requireNonNull(values.get(key));
    if (!KeyedCounting.isLong(value)) {
      return named.rankOf(value);
    }
    // Only the start of the value is known, so only a glob that ends in * may match it.
    return Math.min(
        named.rankOf(KeyedCounting.startOf(value) + '\0'),
        shortened.computeIfAbsent(key, any -> shorten(named)).getOrDefault(value, Values.NONE));
  }

  private static Map<String, Integer> shorten(Values named) {
    Map<String, Integer> ranks = new HashMap<>();
    named
        .exactRanks()
        .forEach(
            (value, rank) -> {
              if (KeyedCounting.isLong(value)) {
                ranks.put(KeyedCounting.shortened(value), rank);
              }
            });
    return ranks;
  }

  String describe() {
    int more = allowances.size() - MOST_DESCRIBED;
    return words + (more > 0 ? ", and " + Words.count(more) + " more overrides" : "");
  }
}
