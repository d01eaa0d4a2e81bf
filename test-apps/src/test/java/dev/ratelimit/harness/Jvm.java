package dev.ratelimit.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.console.Console;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A forked JVM. The harness ends it, and fails the test if it printed a warning or a fault. */
public final class Jvm {
  private static final int PATIENCE_SECONDS = 180;
  private static final Pattern ALARM =
      Pattern.compile("^WARNING|VM warning|\\[warning *]|^\\[ratelimit] (fault|could not start)");

  private final Process process;
  private final Path stderr;
  private final List<Pattern> tolerated;
  private final PrintStream commands;
  private final List<String> stdout = new CopyOnWriteArrayList<>();
  private final Map<Integer, CompletableFuture<Answer>> answers = new ConcurrentHashMap<>();
  private final CompletableFuture<Answer> ended = new CompletableFuture<>();
  private final AtomicInteger lastCommand = new AtomicInteger();
  private long stdoutAlarms;
  private long stderrAlarms;

  private record Answer(boolean returned, String text) {
    String outcome() {
      return returned ? text : "threw " + text.lines().findFirst().orElseThrow();
    }
  }

  Jvm(Process process, Path stderr, List<Pattern> tolerated) {
    this.process = process;
    this.stderr = stderr;
    this.tolerated = tolerated;
    this.commands = new PrintStream(process.getOutputStream(), true, UTF_8);
    Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    Thread reader = new Thread(this::readStdout, "stdout-" + process.pid());
    reader.setDaemon(true);
    reader.start();
  }

  /**
   * Calls a public method of the application and gives its result. If it throws, the test fails.
   */
  public String ask(String method, Object... arguments) {
    Answer answer = await(send(method, arguments), method);
    if (!answer.returned()) {
      throw new AssertionError(method + " threw " + answer.text());
    }
    return answer.text();
  }

  public int askInt(String method, Object... arguments) {
    return Integer.parseInt(ask(method, arguments));
  }

  /** Like {@link #ask}, but an exception is an outcome: {@code threw CLASS: MESSAGE}. */
  public String attempt(String method, Object... arguments) {
    return await(send(method, arguments), method).outcome();
  }

  /** Like {@link #attempt}, without waiting. Commands run side by side. */
  public CompletableFuture<String> begin(String method, Object... arguments) {
    return send(method, arguments).thenApply(Answer::outcome);
  }

  public long pid() {
    return process.pid();
  }

  /** The lines printed so far, apart from answers. */
  public List<String> stdout() {
    return List.copyOf(stdout);
  }

  public List<String> stderr() {
    try {
      return new String(Files.readAllBytes(stderr), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The bytes that fill the pipe of {@link Launch#withUnreadStderr}. */
  public int unreadStderr() throws IOException {
    return process.getErrorStream().available();
  }

  /** Waits for a line of stderr that holds all these parts, and gives it. */
  public String awaitStderr(String... parts) {
    Eventually.holds(() -> assertThat(stderr()).anyMatch(line -> holdsAll(line, parts)));
    return stderr().stream().filter(line -> holdsAll(line, parts)).findFirst().orElseThrow();
  }

  /** Closes stdin, which ends a Console, and gives the status once the JVM exits by itself. */
  public int awaitExit() {
    commands.close();
    await(ended.handle((never, end) -> "").orTimeout(PATIENCE_SECONDS, SECONDS), "exit");
    return await(process.onExit().orTimeout(PATIENCE_SECONDS, SECONDS), "exit").exitValue();
  }

  /** Ends the JVM at once, as a crash would. */
  public void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    Processes.kill(process);
  }

  Jvm awaitReady() {
    try {
      await(answerTo(0), "start");
    } catch (AssertionError failed) {
      // So that the suite's other tests fail at once, and do not each wait as long.
      kill();
      throw failed;
    }
    return this;
  }

  /** Fails on warnings and faults that were printed since the last check. */
  void assertQuiet() {
    List<String> out = alarms(stdout(), stdoutAlarms);
    List<String> err = alarms(stderr(), stderrAlarms);
    stdoutAlarms += out.size();
    stderrAlarms += err.size();
    assertThat(Stream.concat(out.stream(), err.stream())).as("alarms (see %s)", stderr).isEmpty();
  }

  private List<String> alarms(List<String> lines, long known) {
    return lines.stream()
        .filter(ALARM.asPredicate())
        .filter(line -> tolerated.stream().noneMatch(pattern -> pattern.matcher(line).find()))
        .skip(known)
        .toList();
  }

  private static boolean holdsAll(String line, String... parts) {
    return Stream.of(parts).allMatch(line::contains);
  }

  private CompletableFuture<Answer> send(String method, Object... arguments) {
    int id = lastCommand.incrementAndGet();
    String words = Stream.of(arguments).map(each -> " " + Console.encode(each)).collect(joining());
    commands.println(id + " " + method + words);
    return answerTo(id);
  }

  private CompletableFuture<Answer> answerTo(int id) {
    return slot(id).applyToEither(ended, answer -> answer).orTimeout(PATIENCE_SECONDS, SECONDS);
  }

  private CompletableFuture<Answer> slot(int id) {
    return answers.computeIfAbsent(id, unused -> new CompletableFuture<>());
  }

  private <T> T await(CompletableFuture<T> future, String what) {
    try {
      return future.join();
    } catch (CompletionException e) {
      String output = String.join("\n", stdout()) + "\n" + String.join("\n", stderr());
      throw new AssertionError(what + " failed: " + e.getCause() + "\n" + output, e);
    }
  }

  private void readStdout() {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.startsWith(Console.ANSWER)) {
          String[] words = line.split(" ", -1);
          slot(Integer.parseInt(words[1]))
              .complete(new Answer(Boolean.parseBoolean(words[2]), Console.decode(words[3])));
        } else {
          stdout.add(line);
        }
      }
      ended.completeExceptionally(new IOException("the JVM has ended"));
    } catch (IOException e) {
      ended.completeExceptionally(e);
    }
  }
}
