package dev.ratelimit.attach;

import static dev.ratelimit.attach.CommandFailure.badInput;
import static dev.ratelimit.attach.CommandFailure.failed;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ratelimit.channel.Correspondent;
import dev.ratelimit.channel.Reply;
import dev.ratelimit.channel.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JVM that a command is aimed at. Whatever goes wrong is a {@link CommandFailure}. */
public final class Target {
  /** Hooking the loaded classes of a large, busy application takes a while. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final long pid;
  private final OsProcess process;

  Target(long pid, OsProcess process) {
    this.pid = pid;
    this.process = process;
  }

  /** Returns the JVM with that process id, if this user may command it. */
  public static Target of(String pid) {
    if (!pid.matches("[1-9][0-9]{0,9}")) {
      throw badInput('"' + pid + "\" is not a process id; the command ps lists them");
    }
    try {
      return new Target(Long.parseLong(pid), Processes.jvm(Long.parseLong(pid)));
    } catch (IOException e) {
      throw failed("cannot examine process " + pid + ": " + e);
    }
  }

  public long pid() {
    return pid;
  }

  public boolean hasAgent() {
    return findAgent() != null;
  }

  /** Returns the way to the agent that runs in the JVM. */
  public Correspondent agent() {
    Correspondent agent = findAgent();
    if (agent == null) {
      throw failed("JVM " + pid + " has no agent; load one with: attach " + pid + " FILE");
    }
    return agent;
  }

  /** Loads the agent, without rules, unless the JVM has one. */
  public Correspondent loadAgent() {
    return agent();
  }

  /** Has the agent carry out a command, and returns the lines of its reply, as it sent them. */
  public List<String> ask(String command, String... arguments) {
    try {
      Reply reply = agent().send(new Request(command, arguments), PATIENCE);
      if (reply.status != Reply.DONE) {
        throw new CommandFailure(reply.status, reply.lines);
      }
      return reply.lines;
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  /** Removes the agent, and returns when it is gone. */
  public void detach() {
    try {
      Reply refusal = agent().send(new Request("detach"), PATIENCE);
      throw new CommandFailure(Reply.FAILED, refusal.lines);
    } catch (Correspondent.GoneException asItShouldBe) {
      // The mailbox goes last.
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  private CommandFailure unreachable(IOException cause) {
    return failed("JVM " + pid + ": " + cause.getMessage());
  }

  private @Nullable Correspondent findAgent() {
    try {
      for (Path mailbox : process.possibleMailboxes()) {
        Correspondent agent = new Correspondent(mailbox);
        // Anybody can make a directory of that name, to pose as the agent.
        if (Files.isDirectory(mailbox, NOFOLLOW_LINKS)
            && Files.getOwner(mailbox, NOFOLLOW_LINKS).equals(process.owner())
            && agent.isAlive()) {
          return agent;
        }
      }
      return null;
    } catch (NoSuchFileException goneMeanwhile) {
      return null;
    } catch (IOException e) {
      throw failed("cannot look for the agent of JVM " + pid + ": " + e);
    }
  }
}
