package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** Steady load on the warehouse: a thread for each tenant, which counts the answers. */
final class Customers implements AutoCloseable {
  static final List<String> TENANTS = List.of("ann", "bob", "cy", "di");

  private static final long PAUSE_NANOS = 20_000_000;

  private final Map<String, Integer> answers = new ConcurrentHashMap<>();
  private final List<CompletableFuture<Void>> running;
  private volatile boolean open = true;

  Customers(int port) {
    running =
        TENANTS.stream()
            .map(tenant -> URI.create("http://127.0.0.1:" + port + "/order?tenant=" + tenant))
            .map(
                page ->
                    CompletableFuture.runAsync(() -> order(page), task -> new Thread(task).start()))
            .toList();
  }

  /** How often each status, or each failure, was the answer. */
  Map<String, Integer> answers() {
    return Map.copyOf(answers);
  }

  /** Waits for some more answers with that status. */
  void await(String status) {
    int before = answers.getOrDefault(status, 0);
    Eventually.holds(() -> assertThat(answers.getOrDefault(status, 0)).isGreaterThan(before + 8));
  }

  @Override
  public void close() {
    open = false;
    running.forEach(CompletableFuture::join);
  }

  private void order(URI page) {
    while (open) {
      answers.merge(answerTo(page), 1, Integer::sum);
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }

  private static String answerTo(URI page) {
    try {
      HttpURLConnection connection = (HttpURLConnection) page.toURL().openConnection();
      connection.setReadTimeout(60_000);
      int status = connection.getResponseCode();
      try (var body = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
        body.readAllBytes();
      }
      return String.valueOf(status);
    } catch (IOException e) {
      return e.toString();
    }
  }
}
