package dev.ratelimit.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Redis or Valkey process on loopback, which keeps nothing when it ends. */
public final class Server {
  final int port = Ports.free();
  private final String product;
  private final Path directory;
  private final boolean sentinel;
  private Process process;

  public Server(String product, Class<?> suite, String... settings) {
    this.product = product;
    Prerequisites.require(Files.exists(program("server")), product + "-server", suite);
    sentinel = Stream.of(settings).anyMatch(line -> line.startsWith("sentinel"));
    directory = Build.newDirectory(product);
    List<String> lines = new ArrayList<>(List.of("bind 127.0.0.1", "port " + port, "save \"\""));
    lines.addAll(List.of(settings));
    try {
      Files.write(directory.resolve("server.conf"), lines);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    start();
  }

  public String url() {
    return "\"redis://127.0.0.1:" + port + "\"";
  }

  public void restart() {
    kill();
    start();
  }

  public void kill() {
    Processes.kill(process);
  }

  public void freeze() {
    run(List.of("sh", "-c", "kill -STOP " + process.pid()));
  }

  public void thaw() {
    run(List.of("sh", "-c", "kill -CONT " + process.pid()));
  }

  /** Runs the product's command-line client against this server, and returns what it prints. */
  String cli(Object... words) {
    Stream<Object> client = Stream.of(program("cli"), "-h", "127.0.0.1", "-p", port);
    return run(Stream.concat(client, Stream.of(words)).map(String::valueOf).toList());
  }

  List<String> keys(String pattern) {
    return cli("KEYS", pattern).lines().toList();
  }

  /** Returns how many scripts have run, apart from heartbeats, each of which counts a set. */
  long decisions() {
    String statistics = cli("INFO", "commandstats");
    return calls(statistics, "time") - calls(statistics, "zcard");
  }

  private static long calls(String statistics, String command) {
    Matcher calls = Pattern.compile("cmdstat_" + command + ":calls=(\\d+)").matcher(statistics);
    return calls.find() ? Long.parseLong(calls.group(1)) : 0;
  }

  private void start() {
    ProcessBuilder server = new ProcessBuilder(program("server").toString(), "server.conf");
    if (sentinel) {
      server.command().add("--sentinel");
    }
    server.directory(directory.toFile()).redirectErrorStream(true);
    try {
      process = server.redirectOutput(directory.resolve("server.log").toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Eventually.holds(() -> assertThat(cli("PING")).as("see %s", directory).isEqualTo("PONG"));
  }

  private Path program(String job) {
    return Prerequisites.CACHE.resolve(product).resolve("bin").resolve(product + "-" + job);
  }

  static String run(List<String> command) {
    try {
      Process program = new ProcessBuilder(command).redirectErrorStream(true).start();
      return new String(program.getInputStream().readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
