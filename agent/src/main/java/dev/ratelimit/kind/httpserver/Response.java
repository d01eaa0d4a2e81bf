package dev.ratelimit.kind.httpserver;

import dev.ratelimit.rule.Answer;
import dev.ratelimit.rule.LetterCase;
import dev.ratelimit.rule.Setting;
import dev.ratelimit.rule.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What an {@code http-server} rule's {@code reject} and {@code headers} say. */
public final class Response implements Answer {
  public static final int TOO_MANY_REQUESTS = 429;

  private static final String PROBLEM = "application/problem+json";
  private static final String TEXT = "text/plain;charset=UTF-8";

  public final int status;

  /** Null for the problem document that the agent writes. */
  public final @Nullable String body;

  public final String contentType;

  /** Whether admitted responses get the RateLimit headers too. */
  public final boolean alwaysHasHeaders;

  /** Reads a rule, and records its mistakes on it. */
  Response(Setting rule) {
    Setting reject = rule.get("reject");
    reject.allowOnly(Arrays.asList("status", "body", "content-type", "throw", "return"));
    for (String name : Arrays.asList("throw", "return")) {
      reject.get(name).hasNoEffect("on http-server calls; use status, body or content-type");
    }
    Integer givenStatus = reject.get("status").one(Response::status);
    status = givenStatus == null ? TOO_MANY_REQUESTS : givenStatus;
    Object givenBody = reject.get("body").raw();
    if (reject.get("body").isPresent() && !(givenBody instanceof String)) {
      reject
          .get("body")
          .problem("body is a text; put JSON between triple quotes: \"\"\"{...}\"\"\"");
    }
    body = givenBody == null ? null : givenBody.toString();
    String givenType = reject.get("content-type").one(Response::contentType);
    contentType = givenType != null ? givenType : body == null ? PROBLEM : TEXT;
    List<String> choices = Arrays.asList("rejected", "always");
    alwaysHasHeaders =
        "always".equals(rule.get("headers").one(text -> Spelling.oneOf("headers", text, choices)));
    if (!rule.get("limit").isPresent() && !rule.get("concurrency").isPresent()) {
      rule.get("headers").hasNoEffect("without a limit or a concurrency");
    }
  }

  private static int status(String text) {
    if (!text.matches("[245]\\d\\d") || text.equals("204") || text.equals("205")) {
      throw new IllegalArgumentException(
          "status is an HTTP status that has a body, such as 403 or 503, and no redirect; not \""
              + text
              + '"');
    }
    return Integer.parseInt(text);
  }

  /** The body is sent as UTF-8, so no other charset may be claimed. */
  private static String contentType(String text) {
    if (!text.matches("[\\w.+-]+/[\\w.+-]+( ?;[ -~]+)?")) {
      throw new IllegalArgumentException(
          '"' + text + "\" is no content type; write one such as \"text/html\"");
    }
    String lower = LetterCase.fold(text);
    if (!lower.contains("charset")) {
      return lower.startsWith("text/") ? text + ";charset=UTF-8" : text;
    }
    if (!lower.contains("utf-8")) {
      throw new IllegalArgumentException("the body is sent as UTF-8; leave the charset out");
    }
    return text;
  }

  @Override
  public String describe() {
    StringJoiner words = new StringJoiner(" and ", " with ", "").setEmptyValue("");
    if (status != TOO_MANY_REQUESTS) {
      words.add("status " + status);
    }
    if (body != null) {
      words.add("the rule's own body");
    }
    return words + (alwaysHasHeaders ? " (every response has RateLimit headers)" : "");
  }
}
