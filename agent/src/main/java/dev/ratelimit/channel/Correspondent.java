package dev.ratelimit.channel;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/** A command's end of the control channel. */
public final class Correspondent {
  private static final long POLL_NANOS = Duration.ofMillis(10).toNanos();

  private final Path mailbox;

  /** Talks to the agent that has this {@link Mailbox} directory. */
  public Correspondent(Path mailbox) {
    this.mailbox = mailbox;
  }

  /** The agent has detached, or its JVM has ended. */
  public static final class GoneException extends IOException {
    private static final long serialVersionUID = 1L;

    GoneException() {
      super("the agent has detached, or its JVM has ended");
    }
  }

  /** Returns whether an agent still has the mailbox. */
  public boolean isAlive() {
    try {
      return Mailbox.isLocked(mailbox);
    } catch (IOException removed) {
      return false;
    }
  }

  /**
   * Sends a command and waits for the reply. The command {@code detach} has none: it ends with a
   * {@link GoneException}.
   */
  public Reply send(Request request, Duration patience) throws IOException {
    String id = UUID.randomUUID().toString();
    Path sent = mailbox.resolve(id + Letters.REQUEST);
    Path reply = mailbox.resolve(id + Letters.REPLY);
    if (!isAlive()) {
      throw new GoneException();
    }
    Letters.post(giveToAgent(Letters.draft(sent, request)), sent);
    long deadline = System.nanoTime() + patience.toNanos();
    while (!Files.isRegularFile(reply, NOFOLLOW_LINKS)) {
      if (!isAlive()) {
        throw new GoneException();
      }
      if (System.nanoTime() - deadline > 0) {
        throw new IOException(
            "the agent has not answered in "
                + patience.toMillis() / 1000
                + (Files.deleteIfExists(sent)
                    ? "s, and the command is withdrawn; is the JVM stopped or out of memory?"
                    : "s, but is still at work on the command"));
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    return Letters.take(reply, Reply.class);
  }

  /** Root's umask might keep the JVM's user from reading the file. */
  private Path giveToAgent(Path file) throws IOException {
    PosixFileAttributeView view =
        Files.getFileAttributeView(file, PosixFileAttributeView.class, NOFOLLOW_LINKS);
    if (view != null && !view.getOwner().equals(Files.getOwner(mailbox))) {
      view.setOwner(Files.getOwner(mailbox));
    }
    return file;
  }
}
