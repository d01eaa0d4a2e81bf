package dev.ratelimit.kind.http;

import static dev.ratelimit.kind.http.CanonicalPath.segmentEnd;

import dev.ratelimit.rule.ForeignSyntax;
import dev.ratelimit.rule.Glob;
import dev.ratelimit.rule.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pattern for canonical paths: {@code {NAME}} is one segment, {@code *} any part of one, and
 * {@code **} any number of them. Matching allocates nothing, and reads each segment of a path at
 * most once for each segment of the pattern.
 */
final class PathPattern {
  private static final String ANY_SEGMENTS = "**";
  private static final int NO_MATCH = -1;

  private final String text;
  private final Map<String, Integer> variables = new HashMap<>();
  private final Glob[] globs;
  private final boolean[] spansSegments;

  /** The segments before the first wildcard, which are compared in one step, and their number. */
  private final String prefix;

  private final int prefixSegments;

  /** Throws IllegalArgumentException, with a message for the operator, at a bad pattern. */
  PathPattern(String text) {
    this.text = text;
    checkWhole();
    List<String> segments = new ArrayList<>();
    for (String segment : text.split("/", -1)) {
      if (!segment.isEmpty()) {
        check(segment);
        if (segment.startsWith("{") && variables.put(segment, segments.size()) != null) {
          throw bad("has " + segment + " twice");
        }
        segments.add(segment);
      }
    }
    int last = segments.size() - 1;
    globs = new Glob[segments.size()];
    spansSegments = new boolean[segments.size()];
    for (int i = 0; i <= last; i++) {
      String segment = segments.get(i);
      globs[i] = Glob.of(segment.startsWith("{") ? "*" : CanonicalPath.decodeSegment(segment));
      spansSegments[i] = segment.equals(ANY_SEGMENTS) || (i == last && text.endsWith("/*"));
    }
    StringBuilder literal = new StringBuilder();
    int count = 0;
    for (; count <= last && !globs[count].toString().contains("*"); count++) {
      literal.append('/').append(globs[count]);
    }
    prefix = literal.toString();
    prefixSegments = count;
  }

  boolean matches(String path) {
    return align(path, NO_MATCH) != NO_MATCH;
  }

  void addTo(Values values) {
    if (text.contains("*") || text.contains("{")) {
      values.addPattern(this::matches);
    } else {
      values.addExact(CanonicalPath.of(text));
    }
  }

  /** Returns which segment of the pattern is {@code {name}}, or -1. */
  int indexOfVariable(String name) {
    return variables.getOrDefault('{' + name + '}', -1);
  }

  /** Returns the part of a matching path that stands where the pattern has that segment. */
  @Nullable String segmentAt(int index, String path) {
    int start = align(path, index);
    return start == NO_MATCH ? null : path.substring(start, segmentEnd(path, start));
  }

  /**
   * Matches a path, and returns where in it the wanted segment of the pattern begins. After a
   * mismatch only the latest {@code **} takes one more segment: whatever an earlier one could take,
   * the latest can take as well.
   */
  private int align(String path, int wanted) {
    int start = prefix.length() + 1;
    if (!path.startsWith(prefix) || (start <= path.length() && path.charAt(start - 1) != '/')) {
      return NO_MATCH;
    }
    int wantedStart = 0;
    int next = prefixSegments;
    int retryNext = NO_MATCH;
    int retryStart = 0;
    while (start < path.length()) {
      if (next < globs.length && spansSegments[next]) {
        if (++next == globs.length) {
          return wantedStart;
        }
        retryNext = next;
        retryStart = start;
        continue;
      }
      int end = segmentEnd(path, start);
      if (next < globs.length && globs[next].matches(path, start, end)) {
        wantedStart = next == wanted ? start : wantedStart;
        next++;
        start = end + 1;
      } else if (retryNext != NO_MATCH) {
        next = retryNext;
        retryStart = segmentEnd(path, retryStart) + 1;
        start = retryStart;
      } else {
        return NO_MATCH;
      }
    }
    while (next < globs.length && spansSegments[next]) {
      next++;
    }
    return next == globs.length ? wantedStart : NO_MATCH;
  }

  private void checkWhole() {
    ForeignSyntax.refuseNegation(text);
    if (text.contains("://")) {
      throw bad("is a URL; give its host as host and only the rest as path");
    }
    if (!text.startsWith("/")) {
      String meant = (text.startsWith("*.") ? "/**/" : "/") + text;
      throw bad("must start with a slash, as in \"" + meant + '"');
    }
    if (text.contains(",/")) {
      throw bad("looks like several; write a list, as in [\"/a\", \"/b\"]");
    }
    if (text.contains("?")) {
      throw bad("has a query, which is no part of a path; the key query.NAME reads one");
    }
    if (text.contains(";") || text.contains("#")) {
      throw bad("can never match, as paths are compared without ;parameters and #fragments");
    }
  }

  private void check(String segment) {
    String decoded = CanonicalPath.decodeSegment(segment);
    if (decoded.equals(".") || decoded.equals("..")) {
      throw bad("can never match, as paths are compared with . and .. resolved");
    }
    if (segment.contains(ANY_SEGMENTS) && !segment.equals(ANY_SEGMENTS)) {
      throw bad("has ** inside a segment; write /**/ for any segments, or * for part of one");
    }
    if (segment.matches(":\\w+")) {
      throw bad("has " + segment + "; write {" + segment.substring(1) + "}, or %3A for a colon");
    }
    if (segment.equals(".*") || segment.equals(".+")) {
      throw bad("is no regular expression; write ** for any segments, or %2E* for a leading dot");
    }
    boolean hasBrace = segment.contains("{") || segment.contains("}");
    if (hasBrace && !segment.matches("\\{[\\p{L}\\p{N}_-]+}")) {
      throw bad("has " + segment + ", but a {NAME} is a whole segment with only a name in it");
    }
  }

  private IllegalArgumentException bad(String why) {
    return new IllegalArgumentException("the path \"" + text + "\" " + why);
  }

  @Override
  public String toString() {
    return text;
  }
}
