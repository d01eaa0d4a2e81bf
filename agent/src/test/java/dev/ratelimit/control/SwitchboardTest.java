package dev.ratelimit.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.ratelimit.channel.Correspondent;
import dev.ratelimit.channel.Mailbox;
import dev.ratelimit.channel.Reply;
import dev.ratelimit.channel.Request;
import dev.ratelimit.log.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SwitchboardTest {
  private final List<String> log = new ArrayList<>();
  private Path place;
  private Switchboard switchboard;

  @BeforeEach
  void wire(@TempDir Path directory) {
    place = directory.resolve("tmp");
    switchboard = new Switchboard(log::add, new Faults(log::add), () -> Set.of(place));
    switchboard.on("echo", words -> new Reply(Reply.DONE, words));
  }

  @AfterEach
  void close() {
    switchboard.close();
  }

  @Test
  void withNowhereToWriteItSaysSoOnceAndKeepsTrying() throws Exception {
    assertThat(switchboard.open()).isFalse();
    pollThroughRetries(3);

    Files.createDirectory(place);
    pollThroughRetries(1);

    assertThat(send("echo", "hello").lines).containsExactly("hello");
    assertThat(log).singleElement().asString().contains("cannot reach", "-Djava.io.tmpdir");
  }

  @Test
  void aMailboxThatACleanerRemovesIsReplaced() throws Exception {
    Files.createDirectory(place);
    switchboard.open();
    Files.delete(mailboxes().get(0).resolve(Mailbox.LOCK));

    switchboard.poll();

    assertThat(mailboxes()).hasSize(1);
    assertThat(send("echo", "hello").lines).containsExactly("hello");
    assertThat(log).isEmpty();
  }

  @Test
  void onceClosedItTriesNoMore() throws IOException {
    switchboard.open();
    switchboard.close();

    Files.createDirectory(place);
    pollThroughRetries(3);

    assertThat(mailboxes()).isEmpty();
  }

  private void pollThroughRetries(int retries) {
    for (int i = 0; i < retries * Switchboard.POLLS_PER_RETRY; i++) {
      switchboard.poll();
    }
  }

  private Reply send(String command, String argument) throws Exception {
    Correspondent agent = new Correspondent(mailboxes().get(0));
    FutureTask<Reply> reply =
        new FutureTask<>(() -> agent.send(new Request(command, argument), Duration.ofMinutes(1)));
    new Thread(reply).start();
    await()
        .until(
            () -> {
              switchboard.poll();
              return reply.isDone();
            });
    return reply.get();
  }

  private List<Path> mailboxes() throws IOException {
    try (Stream<Path> all = Files.list(place)) {
      return all.toList();
    }
  }
}
