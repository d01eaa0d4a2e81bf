package dev.ratelimit.discover;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What calls have in common that one rule could limit: an endpoint, a table or a host. Clients may
 * choose these texts, so each is cut down to a short one that is valid in a rule.
 */
final class Subject {
  private static final List<String> METHODS =
      Arrays.asList("GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");
  private static final int LONGEST_TABLE = 128;
  private static final Pattern ODD_IN_TABLE = Pattern.compile("[^\\p{L}\\p{N}_$#-]++");
  private static final Pattern HOST =
      Pattern.compile("[\\w-][\\w.-]{0,252}+|(?=.*:.*:)[\\p{XDigit}:.]{2,45}+");

  /** The HTTP method or the sort of statement; empty for any. */
  final String verb;

  /** The path, table or host, as a rule would spell it. */
  final String name;

  private Subject(String verb, String name) {
    this.verb = verb;
    this.name = name;
  }

  static Subject endpoint(String method, String canonicalPath) {
    String verb = method.equals("HEAD") ? "GET" : method;
    return new Subject(METHODS.contains(verb) ? verb : "", PathTemplate.of(canonicalPath));
  }

  /** Returns null where too little of the name is left for a rule to tell the table by. */
  static @Nullable Subject table(String statement, String table) {
    String kept = table.length() > LONGEST_TABLE ? table.substring(0, LONGEST_TABLE) + '*' : table;
    String glob = ODD_IN_TABLE.matcher(kept).replaceAll("*");
    return glob.isEmpty() || glob.equals("*") ? null : new Subject(statement, glob);
  }

  /** Returns null where no rule could name the host. */
  static @Nullable Subject host(String host) {
    return host.length() < 256 && HOST.matcher(host).matches() ? new Subject("", host) : null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Subject
        && verb.equals(((Subject) other).verb)
        && name.equals(((Subject) other).name);
  }

  @Override
  public int hashCode() {
    return Objects.hash(verb, name);
  }
}
