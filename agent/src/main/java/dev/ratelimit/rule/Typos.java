package dev.ratelimit.rule;

import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Explains, at a cursor, the slips that HOCON would misread or report in its own terms. */
final class Typos {
  private static final String NEED_QUOTES = ":*?!@&^\\$";
  private static final String FALSE_QUOTES = "'`\u2018\u2019\u201A\u201C\u201D\u201E\u00AB\u00BB";

  private static final String TO_A_LATER_LINE = "\\h*+(?=[#\n])(?:[\\h\n]++|#[^\n]*+)*+";

  private static final Pattern NEXT_SETTING =
      Pattern.compile(TO_A_LATER_LINE + "[\\w.-]++\\h*+[{=]");

  /** A colon that ends its line, and then an item of a list or another name with a colon. */
  private static final Pattern YAML_NESTING =
      Pattern.compile(':' + TO_A_LATER_LINE + "(?:-\\h|[\\w.-]++:\\s)");

  private final Cursor cursor;
  private final Problems problems;

  Typos(Cursor cursor, Problems problems) {
    this.cursor = cursor;
    this.problems = problems;
  }

  /** Checks the first character of a name or a value. */
  void checkQuoteMark() {
    if (cursor.at("```")) {
      problems.addMisreading(cursor.place(), "``` is the fence of a code sample; remove this line");
    } else if (cursor.atAnyOf(FALSE_QUOTES)) {
      problems.addMisreading(
          cursor.place(),
          cursor.peek(0) + " does not quote a value; use plain double quotes: \"...\"");
    }
  }

  /** Checks what follows a name. In YAML most later lines would be wrong too, so reading ends. */
  void checkNotYaml(List<String> name, Place place) throws InvalidRulesException {
    boolean startsDocument =
        name.equals(Collections.singletonList("---")) && !cursor.atAnyOf("{=:");
    if (startsDocument || cursor.at(YAML_NESTING)) {
      throw problems.fatal(
          place, "this looks like YAML; write blocks as NAME { ... } and lists as [a, b]");
    }
  }

  /** Returns false, after saying so, if HOCON would take the next setting for this one's value. */
  boolean checkHasValue(String name, Place place) {
    boolean missing = cursor.at(NEXT_SETTING);
    if (missing) {
      problems.addMisreading(place, name + " has no value");
    }
    return !missing;
  }

  /** Checks a character of a value outside quotes. */
  void checkUnquoted() {
    if (cursor.at("=")) {
      needsQuotes("=", ", or put a comma between two settings");
    } else if (cursor.atAnyOf(NEED_QUOTES)) {
      needsQuotes(String.valueOf(cursor.peek(0)), "");
    }
  }

  /** Checks a brace in a value, which in {@code /users/{id}} opens no block. */
  void checkBrace() {
    if (cursor.peek(-1) == '/') {
      needsQuotes("{", "");
    }
  }

  /** HOCON ends a value too early in {@code Reports#run}, {@code /a//b} and {@code 1,000}. */
  void checkEndOfValue(boolean inParentheses, boolean inList) {
    char before = cursor.peek(-1);
    boolean splitsNumber = Character.isDigit(before) && Character.isDigit(cursor.peek(1));
    if (cursor.at(",") && (inParentheses || (splitsNumber && !inList))) {
      needsQuotes(",", "");
    }
    String mark = cursor.at("#") ? "#" : "//";
    boolean followsText = !Cursor.isSpace(before) && "\"]}".indexOf(before) < 0;
    if (cursor.atComment() && followsText && !Cursor.isSpace(cursor.peek(mark.length()))) {
      needsQuotes(mark, ", as " + mark + " starts a comment");
    }
  }

  /** Bytes of another encoding do no harm in a comment, but would spoil a name or a value. */
  void checkEncoding(int start, Place place) {
    String written = cursor.since(start);
    if (written.indexOf('\uFFFD') >= 0 && written.indexOf('\n') < 0) {
      problems.addMisreading(place, "this line is not valid UTF-8; save the file as UTF-8");
    }
  }

  void lacksValue(String name, Place place) {
    problems.addMisreading(
        place,
        "\"" + name + "\" stands alone; write NAME = VALUE, or NAME = [a, b] for several values");
  }

  private void needsQuotes(String mark, String more) {
    problems.addMisreading(
        cursor.place(), "put double quotes around a value that contains '" + mark + "'" + more);
  }
}
