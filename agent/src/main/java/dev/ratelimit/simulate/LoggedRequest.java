package dev.ratelimit.simulate;

import dev.ratelimit.kind.httpserver.InboundRequest;
import dev.ratelimit.rule.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line of an access log: a request, and how it ended. */
final class LoggedRequest extends InboundRequest implements Comparable<LoggedRequest> {
  private static final String[] NO_HEADERS = {};

  /** When it began, in nanoseconds since 1970. */
  long time;

  long duration;
  long lineNumber;
  int status;
  String method = "";
  String target = "";
  @Nullable String peer;
  @Nullable String user;

  /** Names and values in turn. */
  private String[] headers = NO_HEADERS;

  void addHeader(String name, String value) {
    headers = Arrays.copyOf(headers, headers.length + 2);
    headers[headers.length - 2] = name;
    headers[headers.length - 1] = value;
  }

  /** Returns about how much heap this takes. */
  int bytes() {
    int bytes = 140 + target.length() + (user == null ? 0 : 40 + user.length());
    for (int i = 1; i < headers.length; i += 2) {
      bytes += 64 + headers[i].length();
    }
    return bytes;
  }

  Outcome outcome() {
    return new Outcome() {
      @Override
      public int status() {
        return status;
      }
    };
  }

  @Override
  public String method() {
    return method;
  }

  @Override
  protected @Nullable String rawHost() {
    String host = header("Host");
    int port = host == null ? -1 : host.lastIndexOf(':');
    return host == null || port <= host.lastIndexOf(']') ? host : host.substring(0, port);
  }

  @Override
  protected String rawPath() {
    int query = target.indexOf('?');
    String path = query < 0 ? target : target.substring(0, query);
    return path.startsWith("/") ? path : path.replaceFirst("^\\w+://[^/]*", "");
  }

  @Override
  protected @Nullable String rawQuery() {
    int query = target.indexOf('?');
    return query < 0 ? null : target.substring(query + 1);
  }

  @Override
  protected List<String> headers(String name) {
    List<String> values = Collections.emptyList();
    for (int i = 0; i < headers.length; i += 2) {
      if (headers[i].equalsIgnoreCase(name)) {
        values = new ArrayList<>(values);
        values.add(headers[i + 1]);
      }
    }
    return values;
  }

  @Override
  protected @Nullable String peer() {
    return peer;
  }

  @Override
  public @Nullable String user() {
    return user;
  }

  @Override
  public int compareTo(LoggedRequest other) {
    return time != other.time
        ? Long.compare(time, other.time)
        : Long.compare(lineNumber, other.lineNumber);
  }
}
