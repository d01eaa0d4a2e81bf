package dev.ratelimit.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeIT {
  @Test
  void theDemoKeepsEveryRuleBusyAndTakesItsShopAlongWhenItEnds(@TempDir Path folder)
      throws Exception {
    Path log = folder.resolve("log");
    ProcessBuilder command = DemoIT.java(Serve.class).redirectError(log.toFile());
    command.environment().put("DEMO_LISTEN", "127.0.0.1:0");
    Process demo = command.start();
    List<ProcessHandle> shop;
    try {
      await().atMost(2, MINUTES).until(() -> Files.readString(log).contains("Ctrl-C"));
      URI metrics =
          URI.create(Files.readString(log).replaceAll("(?s).*metrics at (\\S+),.*", "$1"));
      await().atMost(2, MINUTES).untilAsserted(() -> assertBusy(metrics));
      shop = demo.children().toList();
    } finally {
      demo.destroy();
    }
    assertThat(shop).hasSize(1);
    assertThat(shop.get(0).onExit()).succeedsWithin(1, MINUTES);
  }

  private static void assertBusy(URI metrics) throws Exception {
    try (InputStream text = metrics.toURL().openStream()) {
      assertThat(new String(text.readAllBytes(), UTF_8))
          .containsPattern("outcome=\"rejected\",rule=\"login\"} [1-9]")
          .containsPattern("wait_seconds_count.*order-writes\"} [1-9]")
          .containsPattern("wait_seconds_count.*partner-api\"} [1-9]");
    }
  }
}
