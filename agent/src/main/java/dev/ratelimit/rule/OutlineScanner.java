package dev.ratelimit.rule;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Adds one file to the outline before HOCON parses it, and finds what HOCON would accept with
 * another meaning than the writer's: a name given twice, or a value that lacks its double quotes.
 * It steps over any other bad syntax, which the parser then reports.
 */
final class OutlineScanner {
  /** HOCON takes a no-break space for a space too. */
  private static final String SPACE = "[\\s\\h\\uFEFF]*+";

  private static final Pattern INCLUDE =
      Pattern.compile("include (?:required\\( )?(?:(\\w++)\\( )?(?=\")".replace(" ", SPACE));
  private static final Pattern END_OF_INCLUDE = Pattern.compile("[\\h)]*+");
  private static final Pattern ONE_OPTIONAL_SUBSTITUTION =
      Pattern.compile("\\$\\{\\?([^}]*+)}" + SPACE);

  /** About how much text is copied in the time that one entry of a block takes. */
  private static final int CHARACTERS_PER_ENTRY = 100;

  private final Source source;
  private final Outline includedAt;
  private final Budget budget;
  private final Problems problems;
  private final Cursor cursor;
  private final Typos typos;

  OutlineScanner(Source source, Outline includedAt, Budget budget, Problems problems) {
    this.source = source;
    this.includedAt = includedAt;
    this.budget = budget;
    this.problems = problems;
    this.cursor = new Cursor(source.name(), source.text());
    this.typos = new Typos(cursor, problems);
  }

  void scan() throws InvalidRulesException {
    while (!cursor.atEnd()) {
      fields(includedAt);
    }
    budget.spend(0, cursor.place().line, cursor.place());
  }

  private void block(Outline block) throws InvalidRulesException {
    Place opened = cursor.place();
    cursor.step();
    if (!fields(block) && !problems.hasMisreadings()) {
      problems.addMisreading(opened, "the { on this line is never closed");
    }
  }

  /** Returns whether the fields ended at a closing brace. */
  private boolean fields(Outline block) throws InvalidRulesException {
    budget.descend(cursor.place());
    for (cursor.skipBlank(); !cursor.atEnd() && !cursor.at("}"); cursor.skipBlank()) {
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
    return cursor.skip("}");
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
    typos.checkQuoteMark();
    List<String> name = name();
    typos.checkEncoding(start, place);
    cursor.skipBlank();
    typos.checkNotYaml(name, place);
    boolean appends = cursor.skip("+=");
    if (name.isEmpty()) {
      return;
    }
    if (!(appends || cursor.skip("=") || cursor.skip(":") || cursor.at("{"))) {
      typos.lacksValue(String.join(".", name), place);
      return;
    }
    if (!typos.checkHasValue(String.join(".", name), place)) {
      return;
    }
    Outline field = block;
    for (String part : name) {
      Outline parent = field;
      checkNotReplacing(parent, parent == block ? null : parent.plainValue, place);
      field = parent.child(part, place);
      budget.spendCopying(field.children.size(), place);
      if (field.isInRule(0)) {
        Budget.checkRules(parent.children.size(), place, problems);
      }
    }
    if (String.join(".", field.path).equalsIgnoreCase("admin.token")) {
      problems.conceal(place);
    }
    cursor.skipBlank();
    boolean isBlock = cursor.at("{");
    int valueStart = cursor.position();
    if (!appends && !cursor.atAnyOf("{$")) {
      boolean isParent = field.definitions.isEmpty() && !field.children.isEmpty();
      checkNotReplacing(field, isParent ? field.place : null, place);
      field.plainValue = place;
    }
    if (!isBlock) {
      // To resolve each of a name's assignments, the library goes through the earlier ones again.
      field.assignments++;
      budget.spendCopying(field.assignments * field.assignments * field.assignments, place);
    }
    value(field, false);
    typos.checkEncoding(isBlock ? cursor.position() : valueStart, place);
    Matcher override = ONE_OPTIONAL_SUBSTITUTION.matcher(isBlock ? "" : cursor.since(valueStart));
    if (override.matches()) {
      field.place =
          System.getenv(Lookalikes.asSeen(override.group(1))) == null ? field.place : place;
    } else if (!appends) {
      define(field, isBlock, place);
    }
  }

  /** Counts the parts first, as the library splits a name by recursion. */
  private List<String> name() throws InvalidRulesException {
    int start = cursor.position();
    budget.checkDepth(cursor.skipName(), cursor.place());
    return cursor.partsSince(start);
  }

  /** Of {@code path = "/a"} and {@code path.id = 7}, HOCON would keep only the later. */
  private void checkNotReplacing(Outline field, @Nullable Place earlier, Place place) {
    if (earlier != null && earlier.file.equals(place.file)) {
      String name = field.path.get(field.path.size() - 1);
      problems.add(
          place,
          String.format(
              "%s and %<s.NAME would replace each other; put the second in quotes: \"%<s.NAME\"",
              name));
    }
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
    int valueStart = cursor.position();
    int openParentheses = 0;
    field.values++;
    budget.spend(0, 1, cursor.place());
    typos.checkQuoteMark();
    while (!cursor.atAnyOf("\n,}]") && !cursor.atComment()) {
      int start = cursor.position();
      if (cursor.at("{")) {
        typos.checkBrace();
        block(inList ? field.child("[" + start + "]", cursor.place()) : field);
      } else if (cursor.skip("[")) {
        list(field);
      } else if (cursor.skip("${")) {
        substitution(field);
      } else {
        openParentheses += cursor.at("(") ? 1 : cursor.at(")") ? -1 : 0;
        literal(start - valueStart);
        field.characters += cursor.position() - start;
      }
    }
    typos.checkEndOfValue(openParentheses > 0, inList);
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
    List<String> name = name();
    if (cursor.skip("}") && !name.isEmpty()) {
      field.substitutions.add(new Outline.Substitution(name, includedAt, optional, place));
    } else {
      problems.addMisreading(place, "write a substitution as ${NAME}, or ${?NAME} if optional");
      cursor.skipRestOfLine();
    }
  }

  /** Steps over a quoted text or one character, in a value that is that long so far. */
  private void literal(int lengthSoFar) throws InvalidRulesException {
    boolean startsPiece =
        cursor.at("\"") || cursor.peek(-1) == '"' || Cursor.isSpace(cursor.peek(-1));
    if (startsPiece && lengthSoFar > 0) {
      budget.spendCopying(1 + lengthSoFar / CHARACTERS_PER_ENTRY, cursor.place());
      budget.spend(0, Cursor.isSpace(cursor.peek(0)) ? 0 : 1, cursor.place());
    }
    if (!cursor.at("\"")) {
      typos.checkUnquoted();
      cursor.step();
    } else if (!cursor.skipQuoted()) {
      problems.addMisreading(cursor.place(), "a double quote on this line is never closed");
    }
  }
}
