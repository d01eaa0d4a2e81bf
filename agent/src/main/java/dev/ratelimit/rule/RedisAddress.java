package dev.ratelimit.rule;

import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One {@code redis.url}. No message or text made from it shows the password. */
public final class RedisAddress {
  private static final Pattern URL =
      Pattern.compile(
          "(?i)redis(?<tls>s)?://(?:(?:(?<user>[^:]*):)?(?<password>.*)@)?"
              + "(?:\\[(?<six>[0-9a-f:.]+)]|(?<host>[\\w.-]+))(?::(?<port>\\d{1,5}))?"
              + "(?:/(?<database>\\d{1,9})?)?");

  public final boolean tls;
  public final String host;
  public final int port;
  public final int database;
  public final @Nullable String user;
  public final @Nullable String password;

  private RedisAddress(Matcher url, int port) {
    this.tls = url.group("tls") != null;
    this.host = url.group(url.group("six") == null ? "host" : "six");
    this.port = port;
    this.database = url.group("database") == null ? 0 : Integer.parseInt(url.group("database"));
    this.user = decoded(url.group("user"));
    this.password = decoded(url.group("password"));
  }

  static RedisAddress parse(String text, int defaultPort) {
    // A character that cannot be seen is meant in a password, and nowhere else.
    Matcher url = URL.matcher(URL.matcher(text).matches() ? text : Lookalikes.asSeen(text));
    if (!url.matches()) {
      throw new IllegalArgumentException(
          "url is \"redis://HOST:PORT\", or in full \"redis://USER:PASSWORD@HOST:PORT/DATABASE\","
              + " with rediss:// for TLS and nothing after it");
    }
    int port = url.group("port") == null ? defaultPort : Integer.parseInt(url.group("port"));
    if (port == 0 || port > Addresses.HIGHEST_PORT) {
      throw new IllegalArgumentException("the port of a url is from 1 to 65,535");
    }
    return new RedisAddress(url, port);
  }

  private static @Nullable String decoded(@Nullable String part) {
    try {
      return part == null || part.isEmpty()
          ? null
          : URLDecoder.decode(part.replace("+", "%2B"), "UTF-8");
    } catch (UnsupportedEncodingException | IllegalArgumentException quotesThePassword) {
      throw new IllegalArgumentException("in the user and password of a url, write % as %25");
    }
  }

  /** Returns all but where the server is. */
  List<@Nullable Object> access() {
    return Arrays.asList(tls, database, user, password);
  }

  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
