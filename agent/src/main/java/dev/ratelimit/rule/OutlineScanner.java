package dev.ratelimit.rule;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Adds one file to the outline before HOCON parses it, and finds what HOCON would accept with
 * another meaning than the writer's: a name given twice, or a value that lacks its double quotes.
 * It steps over any other bad syntax, which the parser then reports.
 */
final class OutlineScanner {
  private static final Pattern INCLUDE =
      Pattern.compile("include\\s*+(?:required\\(\\s*+)?(?:(\\w++)\\(\\s*+)?(?=\")");
  private static final Pattern END_OF_INCLUDE = Pattern.compile("[ \t)]*+");
  private static final Pattern ONE_OPTIONAL_SUBSTITUTION = Pattern.compile("\\$\\{\\?[^}]*+}\\s*+");
  private static final String NEED_QUOTES = ":*?!@&^\\$";
  private static final String FALSE_QUOTES = "'`\u2018\u2019\u201A\u201C\u201D\u201E\u00AB\u00BB";

  private final Source source;
  private final Outline includedAt;
  private final Budget budget;
  private final Problems problems;
  private final Cursor cursor;

  OutlineScanner(Source source, Outline includedAt, Budget budget, Problems problems) {
    this.source = source;
    this.includedAt = includedAt;
    this.budget = budget;
    this.problems = problems;
    this.cursor = new Cursor(source.name(), source.text());
  }

  void scan() throws InvalidRulesException {
    while (!cursor.atEnd()) {
      block(includedAt);
    }
    budget.spend(0, cursor.place().line, cursor.place());
  }

  private void block(Outline block) throws InvalidRulesException {
    budget.descend(cursor.place());
    for (cursor.skipBlank(); !cursor.atEnd() && !cursor.skip("}"); cursor.skipBlank()) {
      budget.spend(0, 1, cursor.place());
      int start = cursor.position();
      Matcher include = cursor.skip(INCLUDE);
      if (include != null) {
        include(block, include.group(1) == null ? "file" : include.group(1));
      } else if (!cursor.atAnyOf(",{")) {
        field(block);
      }
      if (cursor.position() == start) {
        cursor.step();
      }
    }
    budget.ascend();
  }

  private void include(Outline block, String from) throws InvalidRulesException {
    Place place = cursor.place();
    int start = cursor.position();
    cursor.skipQuoted();
    for (String name : cursor.partsSince(start)) {
      source.include(from, name, block, place);
    }
    cursor.skip(END_OF_INCLUDE);
  }

  private void field(Outline block) throws InvalidRulesException {
    Place place = cursor.place();
    int start = cursor.position();
    checkQuoteMark();
    List<String> name = cursor.name();
    checkEncoding(start, place);
    cursor.skipBlank();
    boolean appends = cursor.skip("+=");
    if (name.isEmpty() || !(appends || cursor.skip("=") || cursor.skip(":") || cursor.at("{"))) {
      return;
    }
    budget.checkDepth(name.size(), place);
    Outline field = block;
    for (String part : name) {
      Outline parent = field;
      field = parent.child(part, place);
      if (field.isInRule(0)) {
        Budget.checkRules(parent.children.size(), place, problems);
      }
    }
    cursor.skipBlank();
    boolean isBlock = cursor.at("{");
    int valueStart = cursor.position();
    value(field, false);
    checkEncoding(isBlock ? cursor.position() : valueStart, place);
    if (!appends && (isBlock || !isOverride(cursor.since(valueStart)))) {
      define(field, isBlock, place);
    }
  }

  private static boolean isOverride(String value) {
    return ONE_OPTIONAL_SUBSTITUTION.matcher(value).matches();
  }

  private void define(Outline field, boolean isBlock, Place place) {
    field.holdsOnlyBlocks &= isBlock;
    Place earlier = field.definitionIn(place.file);
    String name = field.path.get(field.path.size() - 1);
    if (earlier == null) {
      field.definitions.add(place);
    } else if (field.isInRule(0)) {
      problems.add(
          place,
          "there is already a rule \"" + name + "\" on line " + earlier.line + "; rename one");
    } else if (!field.holdsOnlyBlocks) {
      problems.add(
          place,
          name + " is already set on line " + earlier.line + "; keep one, or write a list: [a, b]");
    }
    field.place = place;
  }

  private void value(Outline field, boolean inList) throws InvalidRulesException {
    int openParentheses = 0;
    field.values++;
    budget.spend(0, 1, cursor.place());
    checkQuoteMark();
    while (!cursor.atAnyOf("\n,}]") && !cursor.atComment()) {
      int start = cursor.position();
      if (cursor.at("{")) {
        if (cursor.peek(-1) == '/') {
          needsQuotes("{", "");
        }
        cursor.step();
        block(inList ? field.child("[" + start + "]", cursor.place()) : field);
      } else if (cursor.skip("[")) {
        list(field);
      } else if (cursor.skip("${")) {
        substitution(field);
      } else {
        openParentheses += cursor.at("(") ? 1 : cursor.at(")") ? -1 : 0;
        literal();
        field.characters += cursor.position() - start;
      }
    }
    boolean splitsNumber = Character.isDigit(cursor.peek(-1)) && Character.isDigit(cursor.peek(1));
    if (cursor.at(",") && (openParentheses > 0 || (splitsNumber && !inList))) {
      needsQuotes(",", "");
    }
    checkComment();
  }

  private void list(Outline field) throws InvalidRulesException {
    budget.descend(cursor.place());
    for (cursor.skipBlank(); !cursor.atEnd() && !cursor.atAnyOf("]}"); cursor.skipBlank()) {
      if (!cursor.skip(",")) {
        value(field, true);
      }
    }
    cursor.skip("]");
    budget.ascend();
  }

  private void substitution(Outline field) throws InvalidRulesException {
    Place place = cursor.place();
    budget.spend(0, 1, place);
    boolean optional = cursor.skip("?");
    List<String> name = cursor.name();
    if (cursor.skip("}") && !name.isEmpty()) {
      field.substitutions.add(new Outline.Substitution(name, includedAt, optional, place));
    } else {
      problems.addMisreading(place, "write a substitution as ${NAME}, or ${?NAME} if optional");
      cursor.skipRestOfLine();
    }
  }

  private void literal() throws InvalidRulesException {
    if (cursor.at("\"")) {
      budget.spend(0, 1, cursor.place());
      cursor.skipQuoted();
      return;
    }
    if (cursor.at("=")) {
      needsQuotes("=", ", or put a comma between two settings");
    } else if (cursor.atAnyOf(NEED_QUOTES)) {
      needsQuotes(String.valueOf(cursor.peek(0)), "");
    } else if (Cursor.isSpace(cursor.peek(-1)) && !Cursor.isSpace(cursor.peek(0))) {
      budget.spend(0, 1, cursor.place());
    }
    cursor.step();
  }

  /** In {@code Reports#generate} or {@code /a//b}, HOCON would drop the rest of the line. */
  private void checkComment() {
    char before = cursor.peek(-1);
    String mark = cursor.at("#") ? "#" : "//";
    boolean followsText = !Cursor.isSpace(before) && "\"]}".indexOf(before) < 0;
    if (cursor.atComment() && followsText && !Cursor.isSpace(cursor.peek(mark.length()))) {
      needsQuotes(mark, ", as " + mark + " starts a comment");
    }
  }

  private void checkQuoteMark() {
    if (cursor.atAnyOf(FALSE_QUOTES)) {
      problems.addMisreading(
          cursor.place(),
          cursor.peek(0) + " does not quote a value; use plain double quotes: \"...\"");
    }
  }

  /** Bytes of another encoding do no harm in a comment, but would spoil a name or a value. */
  private void checkEncoding(int start, Place place) {
    String written = cursor.since(start);
    if (written.indexOf('\uFFFD') >= 0 && written.indexOf('\n') < 0) {
      problems.addMisreading(place, "this line is not valid UTF-8; save the file as UTF-8");
    }
  }

  private void needsQuotes(String mark, String more) {
    problems.addMisreading(
        cursor.place(), "put double quotes around a value that contains '" + mark + "'" + more);
  }
}
