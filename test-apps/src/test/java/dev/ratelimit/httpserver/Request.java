package dev.ratelimit.httpserver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.console.Console;
import com.acme.shop.Action;
import dev.ratelimit.harness.Eventually;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.message.BasicHttpEntityEnclosingRequest;

/** A request to the shop, and what a test expects of it. Arrivals are counted by the shop. */
final class Request {
  private final Visitor visitor;
  private final BasicHttpEntityEnclosingRequest message;
  private String peer = "127.0.0.1";

  Request(Visitor visitor, String method, String target) {
    this.visitor = visitor;
    this.message = new BasicHttpEntityEnclosingRequest(method, target);
    host("localhost").header("X-Visit", visitor.name());
  }

  Request header(String name, String value) {
    message.addHeader(name, value);
    return this;
  }

  Request host(String host) {
    message.setHeader("Host", host);
    return this;
  }

  /** Connects from another address of the loopback network. */
  Request from(String address) {
    peer = address;
    return this;
  }

  Request forwardedFor(String addresses) {
    return header("X-Forwarded-For", addresses);
  }

  Request login(String user, String password) {
    return header("Authorization", "Basic " + Console.encode(user + ":" + password));
  }

  Request doing(Action action) {
    message.setHeader("X-Action", action.name());
    return this;
  }

  Request form(String encoded) {
    byte[] body = encoded.getBytes(UTF_8);
    message.setEntity(new ByteArrayEntity(body));
    return header("Content-Type", "application/x-www-form-urlencoded")
        .header("Content-Length", String.valueOf(body.length));
  }

  Reply send() {
    try (Connection connection = new Connection(peer, visitor.port())) {
      return sendOver(connection);
    }
  }

  Reply sendOver(Connection connection) {
    return connection.exchange(message);
  }

  CompletableFuture<Reply> sendLater() {
    return CompletableFuture.supplyAsync(this::send, task -> new Thread(task).start());
  }

  List<Integer> statuses(int times) {
    return Stream.generate(() -> send().status()).limit(times).toList();
  }

  /** Sends it so many times, and each arrives. */
  Request passes(int times) {
    int before = visitor.arrivals();
    assertThat(statuses(times)).as("%s", message).doesNotContain(429);
    assertThat(visitor.arrivals() - before).as("arrivals of %s", message).isEqualTo(times);
    return this;
  }

  /** Sends it once, and it gets 429 without arriving. */
  Reply isRefused() {
    int before = visitor.arrivals();
    Reply reply = send();
    assertThat(reply.status()).as("%s", message).isEqualTo(429);
    assertThat(visitor.arrivals()).as("arrivals of %s", message).isEqualTo(before);
    return reply;
  }

  /**
   * Sends it until it arrives, to be held by the shop. It may take several tries, since a client
   * can have its answer just before the server gives the permit back.
   */
  CompletableFuture<Reply> getsHeld() {
    int before = visitor.arrivals();
    for (int tries = 0; tries < 500; tries++) {
      CompletableFuture<Reply> reply = sendLater();
      Eventually.holds(() -> assertThat(reply.isDone() || visitor.arrivals() > before).isTrue());
      if (!reply.isDone()) {
        return reply;
      }
    }
    throw new AssertionError("no permit came free for " + message);
  }
}
