package dev.ratelimit.control;

import dev.ratelimit.channel.Mailbox;
import dev.ratelimit.channel.Reply;
import dev.ratelimit.channel.Request;
import dev.ratelimit.log.Faults;
import dev.ratelimit.log.Log;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes commands from the mailbox to what carries them out. */
public final class Switchboard {
  static final int POLLS_PER_RETRY = 20;

  private final Map<String, Function<List<String>, Reply>> commands = new HashMap<>();
  private final Log log;
  private final Faults faults;
  private final Supplier<Set<Path>> places;
  private volatile @Nullable Mailbox mailbox;
  private volatile long lastCommandAt = System.nanoTime();
  private int pollsSinceFailure;
  private boolean closed;

  public Switchboard(Log log, Faults faults) {
    this(log, faults, Mailbox::temporaryDirectories);
  }

  Switchboard(Log log, Faults faults, Supplier<Set<Path>> places) {
    this.places = places;
    this.log = log;
    this.faults = faults;
  }

  /** Adds a command, as a function of its arguments. */
  public void on(String command, Function<List<String>, Reply> handler) {
    commands.put(command, handler);
  }

  /** Opens the mailbox, or logs why it cannot. Returns whether it is open. */
  public synchronized boolean open() {
    try {
      mailbox = closed ? null : Mailbox.open(places.get());
      pollsSinceFailure = 0;
    } catch (IOException e) {
      mailbox = null;
      if (pollsSinceFailure == 0) {
        log.line(
            "commands such as status cannot reach this JVM: "
                + e.getMessage()
                + "; name a writable directory with -Djava.io.tmpdir");
      }
      pollsSinceFailure = 1;
    }
    return mailbox != null;
  }

  /** Carries out the commands that have come, and now and then replaces a missing mailbox. */
  public void poll() {
    Mailbox current = mailbox;
    try {
      if (current == null) {
        retryNowAndThen();
      } else if (current.exists()) {
        current.answer(this::carryOut);
      } else {
        current.close();
        open();
      }
    } catch (IOException e) {
      faults.report("answering a command", e);
    }
  }

  private synchronized void retryNowAndThen() {
    if (++pollsSinceFailure > POLLS_PER_RETRY) {
      open();
    }
  }

  public long nanosSinceLastCommand() {
    return System.nanoTime() - lastCommandAt;
  }

  /** Removes the mailbox. */
  public synchronized void close() {
    closed = true;
    Mailbox last = mailbox;
    mailbox = null;
    try {
      if (last != null) {
        last.close();
      }
    } catch (IOException e) {
      faults.report("removing the mailbox", e);
    }
  }

  private Reply carryOut(Request request) {
    Function<List<String>, Reply> handler = commands.get(request.command);
    if (handler == null) {
      return new Reply(
          Reply.FAILED,
          "the agent in that JVM does not know " + request.command + "; use the jar that it runs");
    }
    try {
      return handler.apply(request.arguments);
    } catch (RuntimeException | Error fault) {
      faults.report("carrying out " + request.command, fault);
      return new Reply(Reply.FAILED, "the agent failed: " + fault);
    } finally {
      lastCommandAt = System.nanoTime();
    }
  }
}
