package dev.ratelimit.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns lines into requests. A line has one character for each of its bytes. */
final class LineParser {
  private static final long LONGEST_REQUEST = 30 * 86_400 * TimeFormat.SECOND;

  private final LogFormat format;
  private final LogFormat.Part[] parts;
  private final Field[] fields;
  private final int[] endsInside;
  private final int partsToRead;

  /** Waiting lines share their repeated texts, whose hash codes are then known too. */
  private final @Nullable String[] known = new String[1 << 16];

  private int mostPartsRead;

  /** Why the last line could not be read. */
  String problem = "";

  /** Makes a parser that passes over the headers that are not wanted. */
  LineParser(LogFormat format, Predicate<String> wantsHeader) {
    this.format = format;
    parts = format.parts.toArray(new LogFormat.Part[0]);
    fields = new Field[parts.length];
    endsInside = new int[parts.length];
    int wanted = format.required;
    for (int i = 0; i < parts.length; i++) {
      LogFormat.Part part = parts[i];
      boolean unwanted = part.field == Field.HEADER && !wantsHeader.test(part.name);
      fields[i] = unwanted ? Field.OTHER : part.field;
      endsInside[i] =
          part.end.isEmpty() ? 0 : part.sample.split(Pattern.quote(part.end), -1).length - 1;
      wanted = fields[i] == Field.OTHER ? wanted : Math.max(wanted, i + 1);
    }
    partsToRead = wanted;
  }

  /** Returns null if the line cannot be read. */
  @Nullable LoggedRequest parse(String line) {
    if (!line.startsWith(format.start)) {
      return fail("it does not fit the format");
    }
    LoggedRequest request = new LoggedRequest();
    String time = null;
    String query = "";
    int at = format.start.length();
    int i = 0;
    for (; i < partsToRead; i++) {
      int end = endOf(i, line, at);
      if (end < 0 && i < format.required) {
        return fail("it does not fit the format");
      } else if (end < 0) {
        break;
      }
      boolean absent = end - at == 1 && line.charAt(at) == '-';
      if (fields[i] == Field.TIME) {
        time = time == null ? line.substring(at, end) : time + '|' + line.substring(at, end);
      } else if (fields[i] == Field.QUERY && !absent) {
        query = line.substring(at, end);
      } else if (!absent && !read(i, line, at, end, request)) {
        return fail("it does not fit the format");
      }
      at = end + parts[i].end.length();
    }
    mostPartsRead = Math.max(mostPartsRead, i);
    return finish(request, time == null ? -1 : format.time.parse(time), query);
  }

  /** Returns whether some line so far has had a place for a wanted header, if only for a dash. */
  boolean hasMet(String header) {
    return Arrays.stream(parts, 0, mostPartsRead)
        .anyMatch(part -> part.field == Field.HEADER && part.name.equalsIgnoreCase(header));
  }

  private @Nullable LoggedRequest finish(LoggedRequest request, long time, String query) {
    request.time = format.time.isEnd ? time - request.duration : time;
    if (request.time < 0) {
      return fail("its time cannot be read");
    }
    if (request.method.isEmpty() || request.target.isEmpty()) {
      return fail("it holds no HTTP request");
    }
    if (!query.isEmpty() && request.target.indexOf('?') < 0) {
      request.target += query.startsWith("?") ? query : '?' + query;
    }
    return request;
  }

  private int endOf(int part, String line, int from) {
    String end = parts[part].end;
    if (end.isEmpty()) {
      return line.length();
    }
    int at = find(line, end, from);
    for (int i = 0; i < endsInside[part] && at >= 0; i++) {
      at = find(line, end, at + 1);
    }
    while (at > from && goesOn(line, from, at)) {
      int next = find(line, end, at + 1);
      if (next < 0) {
        break; // Not every server escapes a backslash.
      }
      at = next;
    }
    // Jetty escapes no quotes. One that text follows at once does not end the last value.
    boolean inner =
        end.equals("\"") && at >= 0 && at + 1 < line.length() && line.charAt(at + 1) > ' ';
    return inner && part == parts.length - 1 ? line.lastIndexOf('"') : at;
  }

  private static int find(String line, String text, int from) {
    int at = line.indexOf(text.charAt(0), from);
    return at < 0 || text.length() == 1 || line.startsWith(text, at) ? at : line.indexOf(text, at);
  }

  /** Returns whether a value goes on past an escaped quote, or past the space in a list. */
  private static boolean goesOn(String line, int from, int at) {
    if (line.charAt(at) != '"') {
      return line.charAt(at) == ' ' && line.charAt(at - 1) == ',';
    }
    int before = at;
    while (before > from && line.charAt(before - 1) == '\\') {
      before--;
    }
    return (at - before) % 2 == 1;
  }

  private boolean read(int part, String line, int from, int to, LoggedRequest request) {
    switch (fields[part]) {
      case PEER:
        request.peer = shared(line, from, to);
        return to > from;
      case REQUEST:
        readRequestLine(line, from, to, request);
        return true;
      case METHOD:
        request.method = shared(line, from, to);
        return true;
      case TARGET:
        request.target = unescape(line.substring(from, to));
        return true;
      case USER:
        request.user = unescape(line.substring(from, to));
        // A name may hold spaces. But a field too many, such as a virtual host at the start,
        // pushes the dash that stands before the name into it.
        return !line.startsWith("- ", from) || line.startsWith(" - ", from - 3);
      case HOST:
        request.addHeader("Host", shared(line, from, to));
        return true;
      case HEADER:
        request.addHeader(parts[part].name, unescape(line.substring(from, to)));
        return true;
      case COOKIE:
        request.addHeader("Cookie", parts[part].name + '=' + unescape(line.substring(from, to)));
        return true;
      case STATUS:
        request.status =
            to - from == 3 ? (int) TimeFormat.nanosIn(line.substring(from, to), 1) : -1;
        return request.status >= 0;
      case SECONDS:
      case MILLISECONDS:
      case MICROSECONDS:
        long unit =
            fields[part] == Field.SECONDS
                ? TimeFormat.SECOND
                : fields[part] == Field.MILLISECONDS ? 1_000_000 : 1_000;
        request.duration = TimeFormat.nanosIn(line.substring(from, to), unit);
        return request.duration >= 0 && request.duration <= LONGEST_REQUEST;
      default:
        return true;
    }
  }

  private void readRequestLine(String line, int from, int to, LoggedRequest request) {
    int space = from;
    while (space < to && Character.isLetter(line.charAt(space))) {
      space++;
    }
    if (space < to && line.charAt(space) == ' ') {
      int protocol = line.lastIndexOf(' ', to - 1);
      request.method = shared(line, from, space);
      request.target = unescape(line.substring(space + 1, protocol > space ? protocol : to));
    }
  }

  private String shared(String line, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = hash * 131 + line.charAt(i);
    }
    int slot = (hash ^ (hash >>> 16)) & (known.length - 1);
    String text = known[slot];
    if (text == null || text.length() != to - from || !line.startsWith(text, from)) {
      text = line.substring(from, to);
      known[slot] = text.length() <= 64 ? text : null;
    }
    return text;
  }

  /** Undoes the servers' escapes, and reads the bytes as UTF-8. */
  private static String unescape(String text) {
    int plain = 0;
    while (plain < text.length() && text.charAt(plain) != '\\' && text.charAt(plain) < 0x80) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int i = 0; i < text.length(); i++) {
      if (text.startsWith("\\x", i) && i + 3 < text.length() && hex(text, i + 2) >= 0) {
        bytes.write(hex(text, i + 2));
        i += 3;
      } else {
        boolean escape = text.startsWith("\\\"", i) || text.startsWith("\\\\", i);
        bytes.write(text.charAt(escape ? ++i : i));
      }
    }
    return new String(bytes.toByteArray(), UTF_8);
  }

  /** Returns a negative number where either of the two digits is none. */
  private static int hex(String text, int at) {
    return Character.digit(text.charAt(at), 16) << 4 | Character.digit(text.charAt(at + 1), 16);
  }

  private @Nullable LoggedRequest fail(String why) {
    problem = why;
    return null;
  }
}
