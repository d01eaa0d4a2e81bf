package dev.ratelimit.report.admin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** An HTTP response that ends its connection. */
final class Response {
  private final StringBuilder head = new StringBuilder();
  private final byte[] body;

  private Response(String status, String contentType, byte[] body) {
    this.body = body;
    head.append("HTTP/1.1 ").append(status).append("\r\n");
    with("Content-Type", contentType);
    with("Content-Length", String.valueOf(body.length));
    with("Connection", "close");
    with("Cache-Control", "no-store");
    with("X-Content-Type-Options", "nosniff");
    with("Cross-Origin-Resource-Policy", "same-origin");
  }

  static Response ok(String contentType, byte[] body) {
    return new Response("200 OK", contentType, body);
  }

  static Response text(String status, String message) {
    return new Response(status, "text/plain; charset=utf-8", (message + "\n").getBytes(UTF_8));
  }

  Response with(String header, String value) {
    head.append(header).append(": ").append(value).append("\r\n");
    return this;
  }

  byte[] bytes(boolean withBody) {
    byte[] start = (head + "\r\n").getBytes(ISO_8859_1);
    byte[] whole = Arrays.copyOf(start, start.length + (withBody ? body.length : 0));
    System.arraycopy(body, 0, whole, start.length, whole.length - start.length);
    return whole;
  }
}
