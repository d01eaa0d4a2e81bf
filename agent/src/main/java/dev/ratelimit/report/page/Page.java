package dev.ratelimit.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/** A web page in one piece: its own markup and script, with the shared styles and charts. */
public final class Page {
  private final String style = resource("report.css");
  private final String script;
  private final String markup;

  /** Reads NAME.html, which has an empty style and an empty script element, and NAME.js. */
  public Page(String name) {
    markup = resource(name + ".html");
    script = resource("charts.js") + resource(name + ".js").replaceAll("(?m)^import [^;]*;", "");
  }

  public String html() {
    return markup
        .replace("</style>", style + "</style>")
        .replace("</script>", script + "</script>");
  }

  /** Returns a policy that allows this style and script alone, and no text to become markup. */
  public String contentSecurityPolicy() {
    return "default-src 'none'; connect-src 'self'; img-src data:; base-uri 'none';"
        + " form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script';"
        + (" style-src " + hashOf(style) + "; script-src " + hashOf(script));
  }

  private static String hashOf(String text) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "'sha256-" + Base64.getEncoder().encodeToString(hash) + "'";
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Lines end as a browser sees them when it hashes, whatever Git made of them. */
  private static String resource(String name) {
    try (BufferedReader text =
        new BufferedReader(
            new InputStreamReader(requireNonNull(Page.class.getResourceAsStream(name)), UTF_8))) {
      return text.lines().collect(joining("\n", "", "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
