package dev.ratelimit.rule;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value of {@code when}, {@code unless} or {@code count-when}. A block holds when each of its
 * keys has one of its values, and a list of blocks when one of them holds.
 */
final class Condition implements Predicate<Call> {
  private final Clause[][] blocks;

  private Condition(Clause[][] blocks) {
    this.blocks = blocks;
  }

  /** Returns null where the setting is absent. Mistakes are recorded on it. */
  static @Nullable Condition read(Setting setting, Vocabulary keys) {
    if (!setting.isPresent()) {
      return null;
    }
    List<Clause[]> blocks = new ArrayList<>();
    for (Setting block : setting.items()) {
      List<Clause> clauses = new ArrayList<>();
      if (block.isBlock()) {
        readClauses("", block, keys, clauses);
      } else {
        block.problem(String.format("%s takes a block, as in %<s { KEY = [a, b] }", block.name()));
      }
      blocks.add(clauses.toArray(new Clause[0]));
    }
    return new Condition(blocks.toArray(new Clause[0][]));
  }

  /** HOCON reads {@code header.X-Plan = gold} as a block in a block. */
  private static void readClauses(
      String prefix, Setting block, Vocabulary keys, List<Clause> into) {
    List<Setting> children = block.children();
    if (children.isEmpty()) {
      block.problem(block.name() + " is an empty block; give it KEY = VALUE or remove it");
    }
    for (Setting child : children) {
      String name = prefix + child.name();
      if (child.isBlock()) {
        readClauses(name + '.', child, keys, into);
        continue;
      }
      try {
        into.add(new Clause(keys.alternatives(name), child));
      } catch (IllegalArgumentException badKey) {
        child.problem(String.valueOf(badKey.getMessage()));
      }
    }
  }

  @Override
  public boolean test(Call call) {
    for (Clause[] block : blocks) {
      int held = 0;
      while (held < block.length && block[held].holdsFor(call)) {
        held++;
      }
      if (held == block.length) {
        return true;
      }
    }
    return false;
  }

  String describe() {
    return Stream.of(blocks)
        .map(block -> Stream.of(block).map(clause -> clause.words).collect(joining(" and ")))
        .collect(joining(", or "));
  }

  private static final class Clause {
    private final List<Key> alternatives;
    private final Map<Key, Values> values = new LinkedHashMap<>();
    final String words;

    Clause(List<Key> alternatives, Setting setting) {
      this.alternatives = alternatives;
      alternatives.forEach(key -> values.put(key, Values.ofCondition()));
      List<String> texts = setting.eachVerbatim(text -> Values.addToEach(values, text));
      words = Words.names(alternatives) + " is " + Words.values(texts, alternatives);
    }

    boolean holdsFor(Call call) {
      int first = 0;
      while (first < alternatives.size() - 1 && alternatives.get(first).valueIn(call) == null) {
        first++;
      }
      Key key = alternatives.get(first);
      return Objects.requireNonNull(values.get(key)).holdFor(key, call);
    }
  }
}
