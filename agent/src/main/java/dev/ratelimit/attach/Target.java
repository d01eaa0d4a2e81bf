package dev.ratelimit.attach;

import static dev.ratelimit.attach.CommandFailure.badInput;
import static dev.ratelimit.attach.CommandFailure.failed;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ratelimit.boot.Launcher;
import dev.ratelimit.channel.Correspondent;
import dev.ratelimit.channel.Reply;
import dev.ratelimit.channel.Request;
import dev.ratelimit.log.Daemons;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The JVM that a command is aimed at. Whatever goes wrong is a {@link CommandFailure}. */
public final class Target {
  /** Hooking the loaded classes of a large, busy application takes a while. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final long pid;
  private final OsProcess process;

  Target(OsProcess process) {
    this.pid = process.id();
    this.process = process;
  }

  /** Returns the JVM with that process id, if this user may command it. */
  public static Target of(String pid) {
    if (!pid.matches(Processes.ID)) {
      throw badInput('"' + pid + "\" is not a process id; the command ps lists them");
    }
    try {
      return new Target(Processes.jvm(Long.parseLong(pid)));
    } catch (IOException e) {
      throw failed("cannot examine process " + pid + ": " + e);
    }
  }

  boolean hasAgent() {
    return findAgent() != null;
  }

  /** Returns the way to the agent that runs in the JVM. */
  private Correspondent agent() {
    Correspondent agent = findAgent();
    if (agent == null) {
      throw failed("JVM " + pid + " has no agent; load one with: attach " + pid + " FILE");
    }
    return agent;
  }

  /** Loads the agent, without rules, unless the JVM has one. */
  public Correspondent loadAgent() {
    if (!hasAgent()) {
      String answer = load().replaceAll("\\s+", " ").trim();
      if (!hasAgent()) {
        throw failed(whyNotLoaded(answer));
      }
    }
    return agent();
  }

  /** Puts a rules file to work, and returns what its rules do. A failure changes nothing. */
  public List<String> attach(Path file, boolean replace) {
    String path;
    try {
      path = new RulesPreview(process).check(file).toString();
    } catch (IOException e) {
      throw failed("cannot examine " + file + ": " + e);
    }
    boolean hadAgent = hasAgent();
    try {
      loadAgent();
      return replace ? ask("load", path, "replace") : ask("load", path);
    } catch (CommandFailure refused) {
      if (hadAgent && !hasAgent()) {
        // It had come only for a discover, which has just ended.
        return attach(file, replace);
      }
      if (!hadAgent && hasAgent()) {
        dismiss(new Request("detach", "if-unused"));
      }
      throw refused;
    }
  }

  /** Has the agent carry out a command, and returns the lines of its reply, as it sent them. */
  public List<String> ask(String command, String... arguments) {
    try {
      return send(new Request(command, arguments));
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  /** Removes the agent, and returns when it is gone. */
  public void detach() {
    dismiss(new Request("detach"));
  }

  static String unreadable(OsProcess process, Path file) throws IOException {
    return "JVM "
        + process.id()
        + " runs as "
        + process.owner().getName()
        + ", who cannot read "
        + file
        + "; allow that for the file and the directories above it, or use a copy in /tmp";
  }

  /** Loads on another thread, because a JVM that hangs never answers. */
  private String load() {
    FutureTask<String> loading = new FutureTask<>(() -> process.load(Launcher.ownJar().toPath()));
    Daemons.named("attach").newThread(loading).start();
    try {
      return loading.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof CommandFailure) {
        throw (CommandFailure) e.getCause();
      }
      throw failed("cannot attach to JVM " + pid + ": " + e.getCause());
    } catch (TimeoutException | InterruptedException e) {
      throw failed("JVM " + pid + " does not answer; is it paused, or out of memory?");
    }
  }

  private String whyNotLoaded(String answer) {
    String jvm = "JVM " + pid;
    if (answer.contains("java.instrument") || answer.contains("libinstrument")) {
      return jvm + " lacks the module java.instrument; add it to the JVM's modules, and restart";
    }
    return answer.matches("0 (return code: )?0|")
        ? jvm + " took the agent, which cannot be reached; the JVM's stderr says why"
        : jvm + " refused the agent with \"" + answer + "\"; its stderr may say more";
  }

  private void dismiss(Request request) {
    try {
      send(request);
    } catch (Correspondent.GoneException asItShouldBe) {
      // The mailbox goes last.
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  private List<String> send(Request request) throws IOException {
    Reply reply = agent().send(request, PATIENCE);
    if (reply.status != Reply.DONE) {
      throw new CommandFailure(reply.status, reply.lines);
    }
    return reply.lines;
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
