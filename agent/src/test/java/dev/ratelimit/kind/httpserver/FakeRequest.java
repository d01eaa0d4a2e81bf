package dev.ratelimit.kind.httpserver;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

public final class FakeRequest extends InboundRequest {
  private final String[] parts;
  private final Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private String peer = "203.0.113.9";

  /** Takes a request line such as {@code GET /a?b=c}. */
  public FakeRequest(String line) {
    parts = line.split("[ ?]", 3);
  }

  public FakeRequest with(String header, String value) {
    headers.computeIfAbsent(header, unused -> new ArrayList<>()).add(value);
    return this;
  }

  public FakeRequest from(String address) {
    peer = address;
    return this;
  }

  @Override
  public String method() {
    return parts[0];
  }

  @Override
  protected String rawPath() {
    return parts[1];
  }

  @Override
  protected String rawQuery() {
    return parts.length > 2 ? parts[2] : null;
  }

  @Override
  protected String rawHost() {
    return header("Host");
  }

  @Override
  protected List<String> headers(String name) {
    return headers.getOrDefault(name, List.of());
  }

  @Override
  protected String peer() {
    return peer;
  }

  /** Throws without a User header, as an application's own request wrapper might. */
  @Override
  public String user() {
    return headers("User").get(0);
  }
}
