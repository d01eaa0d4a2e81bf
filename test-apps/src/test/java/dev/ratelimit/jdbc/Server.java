package dev.ratelimit.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Ports;
import dev.ratelimit.harness.Prerequisites;
import dev.ratelimit.harness.Processes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * A server that scripts/test has unpacked. It runs from a temporary copy, because PostgreSQL
 * refuses to run as root, and no other user may read root's cache.
 */
final class Server {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static final List<String> AS_NOBODY =
      List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");

  private final List<Process> processes = new CopyOnWriteArrayList<>();
  private final Path home;
  private final Path log;
  private final List<String> files;

  Server(String name, Class<?> suite) {
    Path unpacked = Prerequisites.CACHE.resolve(name);
    Prerequisites.require(Files.isDirectory(unpacked.resolve("usr")), name, suite);
    log = Build.newDirectory(name).resolve("log.txt");
    try {
      home = Files.createTempDirectory("ratelimit-" + name);
      Runtime.getRuntime().addShutdownHook(new Thread(this::end));
      shell("cp", "-a", unpacked.toString(), home + "/root");
      Files.createDirectory(Path.of(data()));
      if (ROOT) {
        shell("chown", "-hR", "65534:65534", home.toString());
      }
      try (Stream<Path> tree = Files.walk(home)) {
        files = tree.map(Path::toString).sorted().toList();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String data() {
    return home.resolve("data").toString();
  }

  /** Finds a file by the end of its path, as the directories differ between releases. */
  String file(String ending) {
    return files.stream()
        .filter(file -> file.endsWith(ending) && !file.contains("completion"))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("no " + ending + " in " + home));
  }

  /** Runs one of the server's programs to its end. */
  void run(String input, List<String> command) {
    assertThat(spawn(input, command).onExit().join().exitValue()).as("see %s", log).isZero();
  }

  /** Starts the server on a free port, and returns that once it has logged these words. */
  int start(String ready, List<String> command) {
    int port = Ports.free();
    spawn("", Stream.concat(command.stream(), Stream.of("--port=" + port)).toList());
    Eventually.holds(() -> assertThat(log).content().contains(ready));
    return port;
  }

  private Process spawn(String input, List<String> command) {
    List<String> whole = new ArrayList<>(ROOT ? AS_NOBODY : List.of());
    whole.addAll(command);
    ProcessBuilder builder = new ProcessBuilder(whole).directory(home.toFile());
    String libraries =
        files.stream().filter(file -> file.matches(".*/lib/[^/]+-linux-gnu")).collect(joining(":"));
    builder.environment().put("LD_LIBRARY_PATH", libraries);
    try {
      builder.redirectInput(Files.writeString(log.resolveSibling("input.txt"), input).toFile());
      Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
      processes.add(process);
      return process;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void end() {
    for (Process process : processes) {
      process.destroy();
      Processes.awaitEnd(process);
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      Processes.kill(process);
    }
    shell("rm", "-rf", home.toString());
  }

  private static void shell(String... command) {
    try {
      Process process = new ProcessBuilder(command).start();
      assertThat(process.onExit().join().exitValue()).as(String.join(" ", command)).isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
