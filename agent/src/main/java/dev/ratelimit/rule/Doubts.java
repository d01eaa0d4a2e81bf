package dev.ratelimit.rule;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values of a valid rule that will probably never match. Each could be meant as it is
 * written, so it gets a warning and no error. A warning quotes no value that might be a secret.
 */
final class Doubts {
  /** The keys in whose values a comma is usual. */
  private static final List<String> WITH_COMMAS = Arrays.asList("sql", "url");

  private final Set<String> warnings = new TreeSet<>();

  private Doubts() {}

  static Set<String> about(Setting rule, Kind kind) {
    Doubts doubts = new Doubts();
    if (rule.get(kind.name()).isBlock()) {
      doubts.inspect("", rule.get(kind.name()).raw());
    }
    for (String condition : Arrays.asList("when", "unless", "count-when")) {
      doubts.inspect("", rule.get(condition).raw());
    }
    for (Setting override : rule.get("overrides").items()) {
      doubts.inspect("an override's key", override.get("key").raw());
    }
    return doubts.warnings;
  }

  private void inspect(String key, @Nullable Object value) {
    if (value instanceof Map) {
      String prefix = key.isEmpty() ? "" : key + '.';
      ((Map<?, ?>) value).forEach((name, inner) -> inspect(prefix + name, inner));
    } else if (value instanceof List) {
      ((List<?>) value).forEach(item -> inspect(key, item));
    } else if (value instanceof String) {
      inspectText(key, Lookalikes.asSeen((String) value));
    }
  }

  private void inspectText(String key, String text) {
    if (ForeignSyntax.isNegation(text)) {
      warnings.add("the ! in a value of " + key + " negates nothing, so use unless");
    }
    if (ForeignSyntax.isList(text) && !WITH_COMMAS.contains(LetterCase.fold(key))) {
      warnings.add("a value of " + key + " is one text, so write [a, b] if you mean several");
    }
    String oddity = Lookalikes.oddityIn(text);
    if (oddity != null) {
      warnings.add("a value of " + key + " has " + oddity);
    }
    String meant = key.equalsIgnoreCase(OutcomeKeys.EXCEPTION) ? ExceptionNames.meant(text) : null;
    if (meant != null) {
      warnings.add("the JDK has no " + text + ", but it has " + meant);
    }
  }
}
