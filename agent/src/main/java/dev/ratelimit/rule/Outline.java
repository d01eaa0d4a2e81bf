package dev.ratelimit.rule;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One name in the rules files as they are written, before HOCON merges and substitutes. It keeps
 * what the parsed values have lost: order, lines, repeats and the size of what refers to what.
 */
final class Outline {
  final List<String> path;
  final Map<String, Outline> children = new LinkedHashMap<>();
  final List<Substitution> substitutions = new ArrayList<>();

  /** Each place that gives this very name a value, other than by {@code +=} or {@code ${?X}}. */
  final List<Place> definitions = new ArrayList<>();

  /** Where the name was last defined, or else first mentioned. */
  Place place;

  /** Where the name was last given a value that no block can add to. */
  @Nullable Place plainValue;

  boolean holdsOnlyBlocks = true;
  long assignments;
  long characters;
  long values;

  Outline(List<String> path, Place place) {
    this.path = path;
    this.place = place;
  }

  /** Returns a child, which is made if this is its first mention. */
  Outline child(String name, Place mention) {
    Outline child = children.get(name);
    if (child == null) {
      List<String> childPath = new ArrayList<>(path);
      childPath.add(name);
      child = new Outline(childPath, mention);
      children.put(name, child);
    }
    return child;
  }

  /** Returns whether this is a rule, with a depth of 0, or lies that far inside one. */
  boolean isInRule(int depth) {
    return path.size() == depth + 2 && path.get(0).equalsIgnoreCase("rules");
  }

  @Nullable Place definitionIn(String file) {
    return definitions.stream().filter(place -> place.file.equals(file)).findFirst().orElse(null);
  }

  /** A {@code ${NAME}} in a value. */
  static final class Substitution {
    final List<String> name;

    /** The name below the block that includes its file, where HOCON looks first. */
    final List<String> nestedName;

    final boolean optional;
    final Place place;

    Substitution(List<String> name, Outline includedAt, boolean optional, Place place) {
      this.name = name;
      this.nestedName = new ArrayList<>(includedAt.path);
      this.nestedName.addAll(name);
      this.optional = optional;
      this.place = place;
    }
  }
}
