package dev.ratelimit.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class QueuedLogTest {
  private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
  private final QueuedLog log = new QueuedLog(stderr, 4_096, Daemons.named("log"));

  private List<String> linesEndingWith(String last) {
    await().until(() -> stderr.toString(UTF_8).strip().endsWith(last));
    return stderr.toString(UTF_8).lines().toList();
  }

  @Test
  void usersTextStaysOneLineOfText() {
    log.line("café\n[ratelimit] forged" + (char) 0x1b + "[2J" + (char) 0x202e + "end");

    assertThat(linesEndingWith("end"))
        .containsExactly("[ratelimit] café\\u000a[ratelimit] forged\\u001b[2J\\u202eend");
  }

  @Test
  @Timeout(60)
  void aBlockedLogBlocksNoCallerAndSaysWhatItDropped() {
    synchronized (stderr) {
      for (int i = 0; i < 10_000; i++) {
        log.line("line " + i);
      }
    }

    await().until(() -> stderr.toString(UTF_8).contains("dropped because the log was blocked"));
  }

  @Test
  void aFileMayBeRotatedAway(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("ratelimit.log");
    log.writeTo(file);
    log.line("before");
    await().until(() -> Files.exists(file) && Files.size(file) > 0);
    Files.delete(file);

    log.line("after");

    await().until(() -> Files.exists(file) && Files.size(file) > 0);
    assertThat(Files.readString(file)).matches("\\[ratelimit] \\S+Z after\\R");
  }

  @Test
  void linesGoToStderrWhileTheFileCannotBeWritten(@TempDir Path folder) {
    log.writeTo(folder.resolve("missing/ratelimit.log"));
    log.line("one");
    log.line("two");

    assertThat(linesEndingWith("two"))
        .hasSize(3)
        .endsWith("[ratelimit] one", "[ratelimit] two")
        .first()
        .asString()
        .contains("cannot write log.file", "missing");
  }

  @Test
  void aFaultIsCountedEachTimeAndLoggedOnce() {
    List<String> lines = new ArrayList<>();
    Faults faults = new Faults(lines::add);

    faults.report("testing", new IllegalStateException("first"));
    faults.report("testing", new IllegalStateException("second"));

    assertThat(faults.count()).isEqualTo(2);
    assertThat(lines).singleElement().asString().contains("fault while testing", "first");
  }

  @Test
  void aStackOverflowIsLoggedLaterAndNotWhereItHappened() {
    List<String> lines = new ArrayList<>();
    Faults faults = new Faults(lines::add);

    faults.report("testing", new StackOverflowError());
    assertThat(lines).isEmpty();
    faults.catchUp();
    faults.catchUp();

    assertThat(faults.count()).isOne();
    assertThat(lines).singleElement().asString().contains("StackOverflowError");
  }
}
