package dev.ratelimit.rule;

/** Bounds the time and memory that a rules file may take from the JVM that reads it. */
final class Budget {
  static final int MOST_BYTES = 10 * 1024 * 1024;
  private static final int MOST_RULES = 1_000;
  private static final int MOST_PARTS = 500_000;
  private static final int MOST_FILES = 2_000;
  private static final int DEEPEST = 40;
  private static final int MOST_COPYING = 20_000_000;

  private final String subject;
  private final Problems problems;
  private long bytes;
  private long parts;
  private long copying;
  private int files;
  private int depth;

  /** Makes a whole budget. The subject begins its messages, as in {@code the input}. */
  Budget(String subject, Problems problems) {
    this.subject = subject;
    this.problems = problems;
  }

  static void checkRules(int rules, Place place, Problems problems) throws InvalidRulesException {
    if (rules > MOST_RULES) {
      throw problems.fatal(place, "there are more than " + Words.count(MOST_RULES) + " rules");
    }
  }

  /** Counts text, and the lines, names and values that each take an object to parse. */
  void spend(long moreBytes, long moreParts, Place place) throws InvalidRulesException {
    bytes += moreBytes;
    parts += moreParts;
    if (bytes > MOST_BYTES) {
      throw problems.fatal(place, subject + " is larger than 10 MB");
    }
    if (parts > MOST_PARTS) {
      throw problems.fatal(
          place,
          subject + " has more than " + Words.count(MOST_PARTS) + " lines, names and values");
    }
  }

  /** The parser copies all that it has of a block or a value each time that it adds to one. */
  void spendCopying(long entries, Place place) throws InvalidRulesException {
    copying += entries;
    if (copying > MOST_COPYING) {
      throw problems.fatal(
          place, "this is built from too many pieces; write it as one block, list or quoted text");
    }
  }

  void spendFile(long size, Place place) throws InvalidRulesException {
    if (++files > MOST_FILES) {
      throw problems.fatal(place, "there are more than " + Words.count(MOST_FILES) + " includes");
    }
    spend(size, 0, place);
  }

  void descend(Place place) throws InvalidRulesException {
    checkDepth(1, place);
    depth++;
  }

  void ascend() {
    depth--;
  }

  void checkDepth(int moreLevels, Place place) throws InvalidRulesException {
    if (depth + moreLevels > DEEPEST) {
      throw problems.fatal(place, subject + " is nested more than " + DEEPEST + " deep");
    }
  }
}
