package dev.ratelimit.httpserver;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Locale;
import java.util.Map;

/** A response. Header names are in lower case, and repeated headers are joined with commas. */
public record Reply(int status, Map<String, String> headers, String body) {
  public String header(String name) {
    return headers.get(name.toLowerCase(Locale.ROOT));
  }

  JsonObject json() {
    return JsonParser.parseString(body).getAsJsonObject();
  }

  public String refusingRule() {
    return status == 429 ? json().get("rule").getAsString() : "none: the status is " + status;
  }
}
