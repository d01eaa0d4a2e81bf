package dev.ratelimit.simulate;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The layout of a log's lines, from the pattern in the server's own configuration. */
public final class LogFormat {
  private static final String COMMON = "%h %l %u %t \"%r\" %>s %b";
  private static final String COMBINED = COMMON + " \"%{Referer}i\" \"%{User-Agent}i\"";
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "%[<>]?(?:\\{(?<argument>[^}]*)})?(?<letter>[a-zA-Z%])|\\$\\{?(?<variable>\\w+)}?");

  final List<Part> parts = new ArrayList<>();
  final TimeFormat time = new TimeFormat();

  /** The text before the first part. */
  String start = "";

  /** How many parts a line must have. */
  int required;

  boolean targetHasQuery;

  /** One value in a line, and the text that follows it. */
  static final class Part {
    final Field field;

    /** Of a header or a cookie. */
    final String name;

    /** A value as the server might write it, where it may hold the text that follows it. */
    String sample = "";

    String end = "";

    Part(Field field, String name) {
      this.field = field;
      this.name = name;
    }
  }

  private LogFormat(String pattern) {
    Matcher directive = DIRECTIVE.matcher(pattern);
    int at = 0;
    for (; directive.find(); at = directive.end()) {
      addText(pattern.substring(at, directive.start()));
      if (directive.group("variable") != null) {
        addVariable(directive.group("variable"));
      } else {
        String argument = directive.group("argument");
        addDirective(directive.group("letter"), argument == null ? "" : argument);
      }
    }
    addText(pattern.substring(at));
    required = parts.size();
  }

  /** Returns the format that reads common and combined lines alike, and ignores what follows. */
  public static LogFormat usual() {
    LogFormat format = new LogFormat(COMBINED);
    format.required = format.parts.size() - 3;
    return format;
  }

  /** Reads a pattern of Apache, Tomcat, Jetty or nginx, or {@code common} or {@code combined}. */
  public static LogFormat of(String pattern) {
    String spelt = pattern.replace("\\\"", "\"").replace("&quot;", "\"").replace("\\t", "\t");
    LogFormat format =
        new LogFormat(
            spelt.equals("common") ? COMMON : spelt.equals("combined") ? COMBINED : spelt);
    if (!format.has(Field.TIME)) {
      throw new BadInput("--format needs the time, as %t or $time_local");
    }
    if (!format.has(Field.REQUEST) && !(format.has(Field.METHOD) && format.has(Field.TARGET))) {
      throw new BadInput("--format needs the request, as %r or $request, or as %m and %U");
    }
    return format;
  }

  boolean has(Field field) {
    return has(field, "");
  }

  boolean has(Field field, String name) {
    return parts.stream().anyMatch(part -> part.field == field && part.name.equalsIgnoreCase(name));
  }

  boolean hasDuration() {
    return has(Field.SECONDS) || has(Field.MILLISECONDS) || has(Field.MICROSECONDS);
  }

  private void addText(String text) {
    if (parts.isEmpty()) {
      start += text;
    } else {
      last().end += text;
    }
  }

  private void addDirective(String letter, String argument) {
    if (letter.equals("%")) {
      addText("%");
    } else if (letter.equals("t") && argument.isEmpty()) {
      addText("[");
      addTime(TimeFormat.COMMON);
      addText("]");
    } else if (letter.equals("t")) {
      addTime(argument);
    } else if (letter.equals("i") || letter.equalsIgnoreCase("c")) {
      add(letter.equals("i") ? Field.HEADER : Field.COOKIE, argument);
    } else if (letter.equals("q")
        && !parts.isEmpty()
        && last().end.isEmpty()
        && last().field == Field.TARGET) {
      // In %U%q the path's part takes in the query.
      targetHasQuery = true;
    } else {
      add(Field.spelt(argument.isEmpty() ? letter : '{' + argument + '}' + letter), "");
    }
  }

  private void addVariable(String name) {
    if (name.startsWith("http_")) {
      add(Field.HEADER, name.substring("http_".length()).replace('_', '-'));
    } else if (name.startsWith("cookie_")) {
      add(Field.COOKIE, name.substring("cookie_".length()));
    } else if (name.equals("time_local")) {
      addTime("end:" + TimeFormat.COMMON);
    } else if (name.equals("time_iso8601")) {
      addTime("end:yyyy-MM-dd'T'HH:mm:ssXXX");
    } else if (name.equals("msec")) {
      addTime("end:sec");
    } else {
      targetHasQuery |= name.equals("request_uri");
      add(Field.spelt('$' + name), "");
    }
  }

  private void addTime(String pattern) {
    add(Field.TIME, "");
    last().sample = time.add(pattern);
  }

  private void add(Field field, String name) {
    if (!parts.isEmpty() && last().end.isEmpty()) {
      throw new BadInput("--format has two values with nothing between them to tell them apart");
    }
    parts.add(new Part(field, name));
  }

  private Part last() {
    return parts.get(parts.size() - 1);
  }
}
