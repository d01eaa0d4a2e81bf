package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.channel.Mailbox;
import dev.ratelimit.channel.Reply;
import dev.ratelimit.channel.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An attach that meets the agent of a discover, which leaves as that command ends. */
class TargetTest {
  private static final int WITH_THE_REQUEST_UNANSWERED = Integer.MAX_VALUE;

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, WITH_THE_REQUEST_UNANSWERED})
  void attachLoadsAnotherAgentWhicheverLookFindsTheFirstGone(int look) throws IOException {
    Path rules = Files.writeString(directory.resolve("rules.conf"), "rules {}");

    try (WatchedJvm jvm = new WatchedJvm(look)) {
      assertThat(new Target(jvm).attach(rules, false)).containsExactly("load " + rules);
      assertThat(jvm.loads).isOne();
    }
  }

  /** Its first agent leaves as the mailbox is looked for, or else at the first request. */
  private final class WatchedJvm implements OsProcess, AutoCloseable {
    private final ScheduledExecutorService agents = Executors.newSingleThreadScheduledExecutor();
    private volatile Mailbox mailbox;
    private int looksLeft;
    int loads;

    WatchedJvm(int looks) throws IOException {
      looksLeft = looks;
      startAgent(
          request -> {
            leave();
            return new Reply(Reply.DONE, "never sent");
          });
    }

    @Override
    public String load(Path jar) throws IOException {
      loads++;
      startAgent(
          request -> new Reply(Reply.DONE, request.command + " " + request.arguments.get(0)));
      return "";
    }

    @Override
    public List<Path> possibleMailboxes() throws IOException {
      if (--looksLeft == 0) {
        leave();
      }
      return Directories.list(directory, Mailbox.PREFIX + "*");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure shows as a missing reply.
    private void startAgent(Function<Request, Reply> handler) throws IOException {
      Mailbox own = Mailbox.open(Set.of(directory));
      mailbox = own;
      Runnable poll =
          () -> {
            try {
              own.answer(handler);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          };
      agents.scheduleWithFixedDelay(poll, 0, 5, TimeUnit.MILLISECONDS);
    }

    private void leave() {
      try {
        mailbox.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() {
      agents.shutdownNow();
      leave();
    }

    @Override
    public long id() {
      return 1;
    }

    @Override
    public UserPrincipal owner() throws IOException {
      return Files.getOwner(directory);
    }

    @Override
    public String application() {
      return "watched";
    }

    @Override
    public Path inside(Path path) {
      return path;
    }

    @Override
    public boolean mayRead(Path path) {
      return true;
    }

    @Override
    public boolean sharesVariable(String name) {
      return true;
    }
  }
}
