package dev.ratelimit.hook.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.ratelimit.gate.Refusal;
import dev.ratelimit.kind.httpserver.Response;
import java.io.IOException;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The HTTP response to a refused request, whatever server sends it. */
final class Rejection {
  final int status;
  final String contentType;

  private final Refusal refusal;
  private final @Nullable String ownBody;

  Rejection(Refusal refusal) {
    Response response = (Response) Objects.requireNonNull(refusal.rule().policies().answer);
    this.refusal = refusal;
    this.status = response.status;
    this.contentType = response.contentType;
    this.ownBody = response.body;
  }

  Map<String, String> headers() {
    Map<String, String> headers = new LinkedHashMap<>();
    long seconds = 0;
    if (refusal.retryCanHelp()) {
      seconds = Math.max(1, RateLimitHeaders.seconds(refusal.retryAfter()));
      headers.put("Retry-After", Long.toString(seconds));
    }
    RateLimitHeaders limits = new RateLimitHeaders();
    limits.addPolicy(refusal.rule(), refusal.rate(), refusal.concurrency());
    limits.addState(refusal.rule(), 0, seconds);
    headers.putAll(limits.byName());
    headers.put("Cache-Control", "no-store");
    return headers;
  }

  byte[] body() throws IOException {
    if (ownBody != null) {
      return ownBody.getBytes(UTF_8);
    }
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      json.beginObject();
      json.name("title")
          .value(status == Response.TOO_MANY_REQUESTS ? "Too Many Requests" : "Refused");
      json.name("status").value(status);
      json.name("detail").value(refusal.message());
      json.name("rule").value(refusal.rule().name());
      json.endObject();
    }
    return text.toString().getBytes(UTF_8);
  }
}
