package dev.ratelimit.httpclient;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The courier application, sending to one partner. A request here starts with its path. */
record Sender(Jvm jvm, Partner partner) {
  static final String OK = "200";

  /** How an outcome starts when this rule refused the request. */
  static String refusedBy(String rule) {
    return "IOException: Rate limit \"" + rule + "\"";
  }

  String send(String request) {
    return jvm.ask("send", partner.url(request));
  }

  List<String> repeat(int times, String request) {
    return Stream.generate(() -> send(request)).limit(times).toList();
  }

  /** Asserts that the request passes so many times, and is then refused by the rule. */
  void passes(int times, String request, String rule) {
    assertThat(repeat(times, request)).as(request).allMatch(OK::equals);
    assertThat(send(request)).as(request).startsWith(refusedBy(rule));
  }

  Errand start(String request) {
    int number = jvm.askInt("start", partner.url(request));
    return new Errand(number, jvm.begin("outcome", number));
  }

  /** Starts the partner's first request, which it holds until told to proceed. */
  Errand occupy(String folder) {
    Errand held = start(folder + "/held");
    partner.awaitArrivals(1);
    return held;
  }

  /**
   * Returns a request that is known to wait, under a rule with {@code max-waiting = 1}: of two, it
   * is the one that was not refused for lack of room.
   */
  Errand startWaiting(String request) {
    Errand one = start(request);
    Errand other = start(request);
    assertThat(one.outcome().applyToEither(other.outcome(), first -> first).join())
        .contains("too many calls are waiting");
    return one.outcome().isDone() ? other : one;
  }

  /** Lets the held request end, and asserts that this path is free and has had no request yet. */
  void findsNobodyAfter(Errand held, String path) {
    partner.proceed();
    assertThat(held.await()).isEqualTo(OK);
    Eventually.holds(() -> assertThat(send(path)).isEqualTo(OK));
    assertThat(partner.paths()).containsOnlyOnce(path);
  }

  /** Gets the head of a response, and returns the courier's number for it. */
  int open(String request) {
    return jvm.askInt("open", partner.url(request));
  }

  record Errand(int number, CompletableFuture<String> outcome) {
    String await() {
      return outcome.join();
    }
  }
}
