package dev.ratelimit.rule;

import static java.util.stream.Collectors.toList;

import dev.ratelimit.limit.Limit;
import dev.ratelimit.log.Printable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the block of one rule. */
final class RuleReader {
  private static final int LONGEST_NAME = 200;
  private static final List<String> SETTINGS =
      Arrays.asList(
          "key",
          "limit",
          "algorithm",
          "burst",
          "warm-up",
          "slots",
          "cost",
          "concurrency",
          "max-wait",
          "max-waiting",
          "dry-run",
          "store",
          "max-keys");

  private final List<Kind> kinds;
  private final List<String> kindNames;
  private final List<String> allSettings = new ArrayList<>();
  private final boolean dryRunByDefault;

  private final boolean hasRedis;
  private final @Nullable Algorithm imposed;

  RuleReader(
      List<Kind> kinds, boolean dryRunByDefault, boolean hasRedis, @Nullable Algorithm imposed) {
    this.imposed = imposed;
    this.hasRedis = hasRedis;
    this.kinds = kinds;
    this.kindNames = kinds.stream().map(Kind::name).collect(toList());
    this.dryRunByDefault = dryRunByDefault;
    allSettings.addAll(kindNames);
    allSettings.addAll(SETTINGS);
    allSettings.addAll(PolicyReader.SETTINGS);
  }

  /** Returns the rule, or null after recording what is wrong with it. */
  @Nullable Rule read(Setting rule, @Nullable ZoneId zone) {
    int problemsBefore = rule.problemCount();
    if (!hasValidName(rule)) {
      return null;
    }
    rule.allowOnly(allSettings);
    Kind kind = kindOf(rule);
    Limits limits = new Limits(rule, kind, zone).imposing(imposed);
    Concurrency concurrency = Concurrency.read(rule.get("concurrency"));
    if (!isMeant(rule, "limit") && !isMeant(rule, "concurrency") && !isMeant(rule, "breaker")) {
      rule.problem(
          "rule \""
              + rule.name()
              + "\" limits nothing; give it a limit, a concurrency or a breaker");
    }
    boolean dryRun = rule.get("dry-run").flag(dryRunByDefault);
    boolean inRedis = RedisSettings.isStoreOf(rule, hasRedis);
    if (inRedis) {
      limits.share(rule);
    }
    Waiting waiting = waiting(rule, kind, limits);
    if (kind == null) {
      return null;
    }
    Match match = kind.match(rule.get(kind.name()));
    Vocabulary keys = Vocabulary.ofCalls(kind, match, kinds);
    KeyedCounting counting = new CountingReader(kind, keys).read(rule);
    Description description = new Description(rule.name(), dryRun, match);
    Policies policies =
        new PolicyReader(rule, kind, description)
            .read(keys, counting, limits, concurrency, waiting);
    policies.during = WeeklyHours.read(rule.get("during"), zone, description);
    if (rule.problemCount() > problemsBefore) {
      return null;
    }
    List<Limit> built = limits.build();
    checkCostFits(rule.get("cost"), counting.fixedCost(), built, waiting);
    policies.shared = inRedis && !dryRun;
    if (inRedis) {
      String what = concurrency.isSet() ? "the rate " : "";
      description.qualify(dryRun ? "in this JVM alone" : what + "across JVMs");
    }
    Doubts.about(rule, kind).forEach(doubt -> description.add("warning: " + doubt));
    String line = description.line(limits, concurrency, counting, waiting, policies.answer);
    return new Rule(
        rule.name(), match, counting, built, concurrency.most, waiting, dryRun, policies, line);
  }

  private boolean hasValidName(Setting rule) {
    String name = rule.name();
    String dotted = dottedName(rule);
    if (!rule.isBlock()) {
      rule.problem("\"" + name + "\" is not a rule; rules holds blocks: rules { NAME { ... } }");
    } else if (name.trim().isEmpty()
        || name.length() > LONGEST_NAME
        || !Printable.of(name).equals(name)) {
      rule.problem("a rule's name is one line of 1 to " + LONGEST_NAME + " characters");
    } else if (dotted != null && !dotted.equals(name)) {
      rule.problem("put double quotes around a rule name with a dot: \"" + dotted + "\"");
    } else if (kindNames.contains(name)
        && kindNames.stream().noneMatch(kind -> rule.get(kind).isPresent())) {
      rule.problem("a rule needs a name: rules { NAME { " + name + " ... } }");
    } else {
      return true;
    }
    return false;
  }

  /** HOCON reads {@code api.v1 {}} as a block in a block. Returns the name down to the settings. */
  private @Nullable String dottedName(Setting block) {
    if (allSettings.stream().anyMatch(name -> block.get(name).isPresent())) {
      return block.name();
    }
    if (block.isBlock()) {
      for (Setting child : block.children()) {
        String rest = Spelling.nearest(child.name(), kindNames) == null ? dottedName(child) : null;
        if (rest != null) {
          return block.name() + "." + rest;
        }
      }
    }
    return null;
  }

  private @Nullable Kind kindOf(Setting rule) {
    List<Kind> named =
        kinds.stream().filter(kind -> rule.get(kind.name()).isPresent()).collect(toList());
    if (named.size() == 1) {
      Place other = rule.get(named.get(0).name()).definitionInAnotherFile();
      if (other != null) {
        rule.problem(
            "there is already a rule \"" + rule.name() + "\" at " + other + "; rename one");
      }
      return named.get(0);
    }
    if (!named.isEmpty()) {
      String both = named.get(0).name() + " and " + named.get(1).name();
      rule.problem("rule \"" + rule.name() + "\" has both " + both + "; write a rule for each");
    } else if (kindNames.stream().noneMatch(name -> isMeant(rule, name))) {
      String choice = String.join(", ", kindNames);
      rule.problem("rule \"" + rule.name() + "\" must say which calls, with one of " + choice);
    }
    return null;
  }

  /** Returns whether a setting is there, if only misspelt, which is problem enough. */
  private boolean isMeant(Setting rule, String name) {
    return rule.children().stream()
        .anyMatch(child -> name.equals(Spelling.nearest(child.name(), allSettings)));
  }

  private static Waiting waiting(Setting rule, @Nullable Kind kind, Limits limits) {
    Long maxWait = rule.get("max-wait").one(Quantities::maxWait);
    Waiting defaults = kind == null ? new Waiting(1, 1, 1) : kind.defaultWaiting();
    int maxWaiting = (int) rule.get("max-waiting").number(Integer.MAX_VALUE, defaults.maxWaiting());
    Waiting waiting;
    if (maxWait != null) {
      waiting = new Waiting(maxWait, maxWait, maxWaiting);
    } else if (!rule.get("limit").isPresent()) {
      long wait = defaults.maxWaitForConcurrency();
      waiting = new Waiting(wait, wait, maxWaiting);
    } else if (defaults.maxWait() == 0 && limits.algorithm() == Algorithm.LEAKY_BUCKET) {
      waiting = new Waiting(limits.longestPeriod(), limits.longestPeriod(), maxWaiting);
    } else {
      waiting = new Waiting(defaults.maxWait(), defaults.maxWaitForConcurrency(), maxWaiting);
    }
    boolean maxWaitIsBad = maxWait == null && rule.get("max-wait").isPresent();
    if (waiting.maxWait() == 0 && !maxWaitIsBad) {
      rule.get("max-waiting").hasNoEffect("while max-wait is 0");
    }
    return waiting;
  }

  private static void checkCostFits(
      Setting setting, long cost, List<Limit> limits, Waiting waiting) {
    for (Limit limit : limits) {
      if (waiting.maxWait() == 0 && limit.rate().permits() > 0 && cost > limit.capacity()) {
        setting.problem(
            "a cost of "
                + Words.count(cost)
                + " would refuse every call, as "
                + Words.rate(limit.rate())
                + " gives at most "
                + Words.count(limit.capacity())
                + " at once");
      }
    }
  }
}
