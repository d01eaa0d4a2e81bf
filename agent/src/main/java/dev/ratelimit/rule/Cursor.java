package dev.ratelimit.rule;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigUtil;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Steps over the tokens of a HOCON text, valid or not, and knows its line. */
final class Cursor {
  private static final String ENDS_A_NAME = "\n{}[]:=,+#";

  private final String file;
  private final String text;
  private int position;
  private int line = 1;

  Cursor(String file, String text) {
    this.file = file;
    this.text = text;
  }

  Place place() {
    return new Place(file, line);
  }

  int position() {
    return position;
  }

  boolean atEnd() {
    return position >= text.length();
  }

  /** Returns the character that far ahead. Outside the text there are only line breaks. */
  char peek(int ahead) {
    int index = position + ahead;
    return index >= 0 && index < text.length() ? text.charAt(index) : '\n';
  }

  boolean at(String token) {
    return text.startsWith(token, position);
  }

  boolean at(Pattern pattern) {
    return pattern.matcher(text).region(position, text.length()).lookingAt();
  }

  boolean atComment() {
    return at("#") || at("//");
  }

  boolean atAnyOf(String characters) {
    return characters.indexOf(peek(0)) >= 0;
  }

  String since(int start) {
    return text.substring(start, position);
  }

  void step() {
    if (!atEnd() && text.charAt(position++) == '\n') {
      line++;
    }
  }

  boolean skip(String token) {
    boolean found = at(token);
    position += found ? token.length() : 0;
    return found;
  }

  /** Steps over a match that starts here, and returns it. */
  @Nullable Matcher skip(Pattern pattern) {
    Matcher match = pattern.matcher(text).region(position, text.length());
    if (!match.lookingAt()) {
      return null;
    }
    while (position < match.end()) {
      step();
    }
    return match;
  }

  /** Steps over white space, line breaks and comments. */
  void skipBlank() {
    while (!atEnd() && (atComment() || isSpace(peek(0)))) {
      if (atComment()) {
        skipRestOfLine();
      }
      step();
    }
  }

  void skipRestOfLine() {
    while (peek(0) != '\n') {
      position++;
    }
  }

  /** Returns whether the quotes were closed. */
  boolean skipQuoted() {
    if (skip("\"\"\"")) {
      while (!atEnd() && !(at("\"\"\"") && peek(3) != '"')) {
        step();
      }
      return skip("\"\"\"");
    }
    step();
    while (!atAnyOf("\"\n")) {
      position += peek(0) == '\\' && peek(1) != '\n' ? 2 : 1;
    }
    return skip("\"");
  }

  /** Steps over a name such as {@code rules."a.b".limit} and returns how many parts it has. */
  int skipName() {
    int parts = 1;
    while (!atAnyOf(ENDS_A_NAME) && !atComment()) {
      if (at("\"")) {
        skipQuoted();
      } else {
        parts += at(".") ? 1 : 0;
        step();
      }
    }
    return parts;
  }

  /** Returns the parts of the name that ends here, or none if it is not valid. */
  List<String> partsSince(int start) {
    int end = position;
    while (end > start && isSpace(text.charAt(end - 1))) {
      end--;
    }
    try {
      return ConfigUtil.splitPath(text.substring(start, end));
    } catch (ConfigException toldByTheParser) {
      return Collections.emptyList();
    }
  }

  static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
  }
}
