package dev.ratelimit.kind.jdbc;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes user names, passwords and tokens out of connection URLs. */
final class JdbcUrl {
  private static final Pattern PROPERTY = Pattern.compile("[?&;:,(/]\\s*+([\\w.-]++)\\s*+=");
  private static final Pattern CREDENTIAL =
      Pattern.compile(
          "user|^uid$|pass|pwd|secret|token|credential|key$|keyid$", Pattern.CASE_INSENSITIVE);

  /** {@code //user:password@host}, and Oracle's {@code thin:user/password@host}. */
  private static final Pattern USER_INFO =
      Pattern.compile(
          "^(?:((?>.*?oracle:\\w+:)).*(?=@)|([^/]*+//)[^?;]*@)",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  /**
   * The same where nothing else can be meant: a quoted password, or one that is no port. It goes
   * before the properties do, or a password with {@code /key=} in it would be cut there.
   */
  private static final Pattern CERTAIN_USER_INFO =
      Pattern.compile(
          "^(?:([\\w:-]*?oracle:\\w++:)[\\w$#]++/\"[^\"]*+\"(?=@)"
              + "|([^/]*+//)[\\w.%+-]++:(?!\\d*+[/,:])[^?;]*@)",
          Pattern.CASE_INSENSITIVE);

  private static final Cache<String, String> CACHE =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(256).build();

  private JdbcUrl() {}

  /** Returns the call's URL without credentials, or null if the driver gives none. */
  static @Nullable String of(JdbcCall call) {
    String raw = call.rawUrl();
    if (raw == null) {
      return null;
    }
    String url = CACHE.getIfPresent(raw);
    if (url == null) {
      url = withoutCredentials(raw);
      CACHE.put(raw, url);
    }
    return url;
  }

  static String withoutCredentials(String url) {
    String rest = CERTAIN_USER_INFO.matcher(url).replaceFirst("$1$2");
    return USER_INFO.matcher(withoutCredentialProperties(rest)).replaceFirst("$1$2");
  }

  /** Returns where the properties start, which is the end of a URL that has none. */
  static int startOfProperties(String url) {
    int at = 0;
    while (at < url.length() && url.charAt(at) != '?' && url.charAt(at) != ';') {
      at++;
    }
    return at;
  }

  private static String withoutCredentialProperties(String url) {
    StringBuilder kept = new StringBuilder();
    Matcher property = PROPERTY.matcher(url);
    int addresses = url.indexOf("address=(");
    int copied = 0;
    int from = 0;
    char opener = 0; // Of a list whose first properties were dropped; the next one inherits it.
    while (property.find(from)) {
      from = property.end();
      if (CREDENTIAL.matcher(property.group(1)).find()) {
        opener = copy(url, copied, property.start(), opener, kept);
        char separator = url.charAt(property.start());
        boolean inAddress = addresses >= 0 && addresses <= from;
        from = endOfValue(url, from, endsOfValue(separator, inAddress));
        if (separator == '(' && url.startsWith(")", from)) {
          separator = url.charAt(from++); // The whole of (password=x) goes.
        }
        copied = from;
        if (opener == 0 && "?:(/".indexOf(separator) >= 0) {
          opener = separator;
        }
      }
    }
    copy(url, copied, url.length(), opener, kept);
    return kept.toString();
  }

  /** Copies a part, the opener in place of its first separator. Returns the opener if unused. */
  private static char copy(String url, int from, int to, char opener, StringBuilder kept) {
    if (from == to) {
      return opener;
    }
    kept.append(opener == 0 ? url.charAt(from) : opener).append(url, from + 1, to);
    return 0;
  }

  private static int endOfValue(String url, int start, String ends) {
    int at = endOfQuoted(url, start);
    while (at < url.length() && ends.indexOf(url.charAt(at)) < 0) {
      at += url.startsWith("\\;", at) ? 2 : 1; // H2 writes \; for a semicolon in a value.
    }
    return at;
  }

  private static String endsOfValue(char separator, boolean inAddress) {
    switch (separator) {
      case '?':
      case '&':
        return "&";
      case ';':
      case ':':
        return ";";
      default:
        // In MySQL's address=(host=a)(password=b) a comma is part of the value.
        return separator == '(' && inAddress ? ")" : ",)";
    }
  }

  /** Skips a value in braces or quotes, within which the closing character is doubled. */
  private static int endOfQuoted(String url, int start) {
    int quote = start < url.length() ? "{'\"".indexOf(url.charAt(start)) : -1;
    if (quote < 0) {
      return start;
    }
    char close = "}'\"".charAt(quote);
    int at = url.indexOf(close, start + 1);
    while (at >= 0 && at + 1 < url.length() && url.charAt(at + 1) == close) {
      at = url.indexOf(close, at + 2);
    }
    return at < 0 ? url.length() : at;
  }
}
