package dev.ratelimit.discover;

import dev.ratelimit.log.Printable;
import dev.ratelimit.rule.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/** Writes traffic down as a rules file, in ASCII, that limits nothing until it is edited. */
public final class Proposal {
  private static final long SECOND = 1_000_000_000;
  private static final long LEAST_LIMIT = 10;
  private static final long MOST_LIMIT = 10_000_000;
  private static final int LONGEST_NAME = 50;

  private final List<String> lines = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  private Proposal() {}

  /** Returns the lines of the file. */
  public static List<String> of(Traffic traffic) {
    Proposal file = new Proposal();
    List<String> lines = file.lines;
    lines.add(
        "# What discover saw in "
            + Words.duration(traffic.nanos / SECOND * SECOND)
            + ", busiest first.");
    lines.add("# Each limit is twice the peak, rounded up, and is shared by all callers.");
    lines.add("# Nothing is limited until you put dry-run = false into a rule.");
    lines.add("dry-run = true");
    lines.add("");
    lines.add("rules {");
    file.addSection("Inbound requests", traffic.endpoints, "", Proposal::endpoint);
    lines.add("");
    file.addSection("SQL statements", traffic.tables, "", Proposal::table);
    lines.add("");
    file.addSection("Outbound requests", traffic.hosts, "to", Proposal::host);
    lines.add("}");
    return lines;
  }

  /** Returns the least of 10, 20, 50, 100 and so on that is twice the peak. */
  static long limitFor(long peak) {
    long limit = LEAST_LIMIT;
    for (int step = 0; limit < 2 * peak && limit < MOST_LIMIT; step++) {
      limit = step % 3 == 1 ? limit / 2 * 5 : limit * 2;
    }
    return limit;
  }

  private void addSection(
      String title, Traffic.Section section, String prefix, Function<Traffic.Entry, String> match) {
    String seen = section.calls == 0 ? "none seen" : counts(section.calls, section.peak);
    String listed = section.hasMore ? "; only the " + Ranking.LISTED + " busiest are listed" : "";
    lines.add("  # " + title + ": " + seen + listed);
    for (Traffic.Entry entry : section.busiest) {
      String name = newName((entry.verb.isEmpty() ? prefix : entry.verb) + " " + entry.name);
      lines.add("  " + name + " {  # " + counts(entry.calls, entry.peak));
      lines.add("    " + match.apply(entry));
      lines.add("    limit = \"" + limitFor(entry.peak) + "/s\"");
      lines.add("  }");
    }
  }

  /** A name always has a hyphen, so HOCON and the agent take none for a word of their own. */
  private String newName(String words) {
    String slug = words.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "-");
    slug = slug.substring(0, Math.min(slug.length(), LONGEST_NAME));
    slug = (slug.startsWith("-") ? "any" + slug : slug).replaceAll("-$", "");
    String base = slug.contains("-") ? slug : slug + "-root";
    String name = base;
    for (int number = 2; !names.add(name); number++) {
      name = base + "-" + number;
    }
    return name;
  }

  private static String counts(long calls, long peak) {
    return Words.count(calls, "call") + ", peak " + Words.count(peak) + "/s";
  }

  private static String endpoint(Traffic.Entry entry) {
    String method = entry.verb.isEmpty() ? "" : "method = " + entry.verb + ", ";
    return "http-server { " + method + "path = " + quotedName(entry) + " }";
  }

  private static String table(Traffic.Entry entry) {
    return "jdbc { statement = " + entry.verb + ", table = " + quotedName(entry) + " }";
  }

  private static String host(Traffic.Entry entry) {
    return "http-client { host = " + quotedName(entry) + " }";
  }

  /** A {@link Subject} has no quote or backslash in it. */
  private static String quotedName(Traffic.Entry entry) {
    return '"' + Printable.ascii(entry.name) + '"';
  }
}
