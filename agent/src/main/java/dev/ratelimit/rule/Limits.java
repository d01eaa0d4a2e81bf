package dev.ratelimit.rule;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.ratelimit.limit.FixedWindow;
import dev.ratelimit.limit.LeakyBucket;
import dev.ratelimit.limit.Limit;
import dev.ratelimit.limit.Rate;
import dev.ratelimit.limit.SlidingWindow;
import dev.ratelimit.limit.TokenBucket;
import dev.ratelimit.limit.WarmingBucket;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A rule's {@code limit} with the settings that shape it. Making one records their problems. */
final class Limits {
  private static final int DEFAULT_SLOTS = 100;
  private static final int MOST_SLOTS = 100_000;

  /** One call may have to delete that many entries of a window, while all of Redis waits. */
  private static final int MOST_SHARED_ENTRIES = 5_000;

  private static final long UNSET = 0;

  private final List<Rate> rates;
  private final Algorithm algorithm;
  private @Nullable Algorithm imposed;
  private boolean shared;
  private final long burst;
  private final long warmUp;
  private final int slots;
  private final @Nullable Kind kind;
  private final ZoneId zone;

  /** Reads the settings of a rule, whose kind is null where the rule fails to name one. */
  Limits(Setting rule, @Nullable Kind kind, @Nullable ZoneId zone) {
    this(rule, kind, zone == null ? ZoneOffset.UTC : zone, false);
  }

  private Limits(Setting rule, @Nullable Kind kind, ZoneId zone, boolean bucket) {
    this.zone = zone;
    this.kind = kind;
    Algorithm named = rule.get("algorithm").one(Algorithm::named);
    Long warmUpNanos = rule.get("warm-up").one(Quantities::duration);
    rates = rule.get("limit").each(Quantities::rate);
    burst = rule.get("burst").number(Rate.MAX_PERMITS, UNSET);
    warmUp = warmUpNanos == null ? UNSET : warmUpNanos;
    slots = (int) rule.get("slots").number(MOST_SLOTS, DEFAULT_SLOTS);
    if (named != null) {
      algorithm = named;
    } else if (bucket || rule.get("burst").isPresent() || rule.get("warm-up").isPresent()) {
      algorithm = Algorithm.TOKEN_BUCKET;
    } else if (kind == null || rates.isEmpty()) {
      algorithm = Algorithm.SLIDING_WINDOW;
    } else {
      algorithm = kind.defaultAlgorithm(rates);
    }
    if (!rule.get("limit").isPresent()) {
      for (String name : Arrays.asList("algorithm", "burst", "warm-up", "slots", "cost")) {
        rule.get(name).hasNoEffect("without a limit");
      }
    } else if (named != null || !rule.get("algorithm").isPresent()) {
      checkEffects(rule, rates, algorithm);
    }
    for (Rate rate : rates) {
      if (burst > TokenBucket.maxBurst(rate)) {
        String most = Words.count(TokenBucket.maxBurst(rate));
        rule.get("burst")
            .problem("burst would take over a century to refill; write at most " + most);
      }
    }
  }

  private static void checkEffects(Setting rule, List<Rate> rates, Algorithm algorithm) {
    for (Setting setting : Arrays.asList(rule.get("burst"), rule.get("warm-up"))) {
      if (algorithm != Algorithm.TOKEN_BUCKET) {
        setting.hasNoEffect("on a " + algorithm + "; it is for algorithm = token-bucket");
      } else if (rates.size() > 1 && setting.isPresent()) {
        setting.problem(setting.name() + " needs a single limit; put the others in a second rule");
      }
    }
    if (algorithm != Algorithm.SLIDING_WINDOW) {
      rule.get("slots").hasNoEffect("on a " + algorithm + "; it is for algorithm = sliding-window");
    }
    Set<String> periods = new HashSet<>();
    for (Rate rate : rates) {
      String period = Words.period(rate);
      if (rate.months() > 0 && algorithm != Algorithm.FIXED_WINDOW) {
        String inDays = Words.rate(new Rate(rate.permits(), rate.periodNanos()));
        rule.get("limit")
            .problem(
                "months differ in length; write algorithm = fixed-window to follow the calendar, or \""
                    + inDays
                    + '"');
      }
      if (!periods.add(period)) {
        rule.get("limit").problem("of two limits per " + period + ", the higher has no effect");
      }
    }
  }

  /** Returns the limits of an override. A burst is sized for its limit, so it stays with that. */
  Limits overriddenBy(Setting override, Setting rule) {
    List<String> inherited = new ArrayList<>(Arrays.asList("algorithm", "warm-up", "slots"));
    if (!override.get("limit").isPresent()) {
      Collections.addAll(inherited, "limit", "burst");
    }
    boolean bucket = algorithm == Algorithm.TOKEN_BUCKET;
    Setting whole = override.inheriting(rule, inherited);
    Limits limits = new Limits(whole, kind, zone, bucket).imposing(imposed);
    if (shared) {
      limits.share(whole);
    }
    return limits;
  }

  /** Records what is too large for Redis, here and in any override. */
  void share(Setting rule) {
    shared = true;
    String most = Words.count(MOST_SHARED_ENTRIES);
    if (algorithm == Algorithm.SLIDING_WINDOW && slots > MOST_SHARED_ENTRIES) {
      rule.get("slots").problem("so many slots would hold up Redis; write at most " + most);
    }
    if (algorithm == Algorithm.SLIDING_LOG
        && rates.stream().anyMatch(rate -> rate.permits() > MOST_SHARED_ENTRIES)) {
      rule.get("limit")
          .problem(
              "a sliding-log of over "
                  + most
                  + " calls would hold up Redis; write algorithm = sliding-window");
    }
  }

  /** Puts an algorithm, if one is given, in place of the rule's own. */
  Limits imposing(@Nullable Algorithm other) {
    imposed = other;
    return this;
  }

  Algorithm algorithm() {
    return imposed == null ? algorithm : imposed;
  }

  boolean isEmpty() {
    return rates.isEmpty();
  }

  boolean refuseAll() {
    return rates.stream().anyMatch(rate -> rate.permits() == 0);
  }

  long longestPeriod() {
    return rates.stream().mapToLong(Rate::periodNanos).max().orElse(1);
  }

  List<Limit> build() {
    return Collections.unmodifiableList(rates.stream().map(this::limitOf).collect(toList()));
  }

  private Limit limitOf(Rate rate) {
    // Nothing passes a rate of 0, so it has no burst, pace or warm-up to work out.
    switch (rate.permits() == 0 ? Algorithm.FIXED_WINDOW : algorithm()) {
      case SLIDING_WINDOW:
        return new SlidingWindow(rate, slots);
      case SLIDING_LOG:
        return SlidingWindow.exact(rate);
      case FIXED_WINDOW:
        return new FixedWindow(rate, zone);
      case LEAKY_BUCKET:
        return new LeakyBucket(rate);
      case TOKEN_BUCKET:
        long size = burst == UNSET ? rate.permits() : burst;
        return warmUp == UNSET
            ? new TokenBucket(rate, size)
            : new WarmingBucket(rate, size, warmUp);
    }
    throw new AssertionError(algorithm);
  }

  /** Returns words such as {@code 10/s and 5,000/h (sliding-window)}. */
  String describe() {
    return rates.stream().map(Words::rate).collect(joining(" and "))
        + " ("
        + algorithm
        + (algorithm == Algorithm.FIXED_WINDOW && !zone.equals(ZoneOffset.UTC) ? ", " + zone : "")
        + (burst == UNSET ? "" : ", burst " + Words.count(burst))
        + (warmUp == UNSET ? "" : ", warm-up " + Words.duration(warmUp))
        + (slots == DEFAULT_SLOTS ? "" : ", " + Words.count(slots) + " slots")
        + ")";
  }
}
