package dev.ratelimit.rule;

import dev.ratelimit.log.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What is wrong with a rules file and its includes. */
final class Problems {
  private static final int MOST_TOLD = 1_000;
  private static final int LONGEST_MESSAGE = 500;

  private final Map<String, Place> told = new LinkedHashMap<>();
  private final Set<String> misreadLines = new HashSet<>();
  private final Set<String> secretLines = new HashSet<>();
  private int found;
  private int untold;

  void add(Place place, String message) {
    found++;
    if (misreadLines.contains(place.toString())) {
      return;
    }
    if (told.size() == MOST_TOLD) {
      untold++;
    } else {
      told.put(Printable.of(place + ": " + Lookalikes.explainedIn(shortened(message))), place);
    }
  }

  /** Records why a line does not say what its writer meant. What follows from that is not told. */
  void addMisreading(Place place, String message) {
    add(place, withoutSecrets(place, message));
    misreadLines.add(place.toString());
  }

  /** Marks a line that holds a secret, parts of which a message about its syntax might quote. */
  void conceal(Place place) {
    secretLines.add(place.toString());
  }

  boolean hasMisreadings() {
    return !misreadLines.isEmpty();
  }

  /** Returns a number that grows with each problem found. */
  int count() {
    return found;
  }

  /** Records a problem after which reading cannot go on, and returns what to throw. */
  InvalidRulesException fatal(Place place, String message) {
    misreadLines.remove(place.toString());
    add(place, withoutSecrets(place, message));
    return new InvalidRulesException(lines());
  }

  void throwIfAny() throws InvalidRulesException {
    if (found > 0) {
      throw new InvalidRulesException(lines());
    }
  }

  List<String> lines() {
    List<Map.Entry<String, Place>> entries = new ArrayList<>(told.entrySet());
    Comparator<Place> byFile = Comparator.comparing(place -> place.file);
    entries.sort(Map.Entry.comparingByValue(byFile.thenComparingInt(place -> place.line)));
    List<String> lines = new ArrayList<>();
    entries.forEach(entry -> lines.add(entry.getKey()));
    if (untold > 0) {
      lines.add(entries.get(0).getValue().file + ": and " + Words.count(untold) + " more problems");
    }
    return lines;
  }

  private String withoutSecrets(Place place, String message) {
    return secretLines.contains(place.toString())
        ? "this line holds a secret and cannot be read; put double quotes around its values,"
            + " and a backslash before each \" or \\ in them"
        : message;
  }

  /** Keeps both ends, since a message that quotes a long value gives its advice last. */
  private static String shortened(String message) {
    int half = LONGEST_MESSAGE / 2;
    return message.length() <= LONGEST_MESSAGE
        ? message
        : message.substring(0, half) + "..." + message.substring(message.length() - half);
  }
}
