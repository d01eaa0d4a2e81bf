package dev.ratelimit.hook.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.limit.Rate;
import java.io.IOException;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The HTTP response to a refused request, whatever server sends it. */
final class Rejection {
  static final int STATUS = 429;
  static final String CONTENT_TYPE = "application/problem+json";

  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

  private final Refusal refusal;

  Rejection(Refusal refusal) {
    this.refusal = refusal;
  }

  Map<String, String> headers() {
    Map<String, String> headers = new LinkedHashMap<>();
    String policy = quoted(refusal.rule().name());
    String reset = "";
    if (refusal.retryCanHelp()) {
      long seconds = Math.max(1, (refusal.retryAfter() + SECOND - 1) / SECOND);
      headers.put("Retry-After", Long.toString(seconds));
      reset = ";t=" + seconds;
    }
    headers.put("RateLimit-Policy", policy + quota());
    headers.put("RateLimit", policy + ";r=0" + reset);
    headers.put("Cache-Control", "no-store");
    return headers;
  }

  byte[] body() throws IOException {
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      json.beginObject();
      json.name("title").value("Too Many Requests");
      json.name("status").value(STATUS);
      json.name("detail").value(refusal.message());
      json.name("rule").value(refusal.rule().name());
      json.endObject();
    }
    return text.toString().getBytes(UTF_8);
  }

  private String quota() {
    Rate rate = refusal.rate();
    if (rate == null) {
      return ";q=" + refusal.concurrency() + ";qu=\"concurrent-requests\"";
    }
    // The header knows only whole seconds, and its window is optional.
    long period = rate.periodNanos();
    return ";q=" + rate.permits() + (period % SECOND == 0 ? ";w=" + period / SECOND : "");
  }

  /** Returns a structured-field string, with what that cannot hold percent-encoded. */
  private static String quoted(String name) {
    StringBuilder quoted = new StringBuilder("\"");
    for (byte b : name.getBytes(UTF_8)) {
      if (b < ' ' || b > '~' || b == '"' || b == '\\' || b == '%') {
        quoted.append(String.format(Locale.ROOT, "%%%02X", b & 0xff));
      } else {
        quoted.append((char) b);
      }
    }
    return quoted.append('"').toString();
  }
}
