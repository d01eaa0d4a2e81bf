package dev.ratelimit.bench.whole;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.acme.bench.WebShop;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An application in a JVM of its own. Paths start at the project's root. */
final class Application implements AutoCloseable {
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String AGENT = "agent/target/ratelimit.jar";
  private static final File LOG = new File("benchmarks/target/applications.log");
  private static final String CLASS_PATH =
      Stream.of(
              "benchmarks",
              "dependency/tomcat-embed-core",
              "dependency/tomcat-annotations-api",
              "dependency/h2")
          .map(jar -> "benchmarks/target/" + jar + ".jar")
          .collect(Collectors.joining(File.pathSeparator));

  private final Process process;
  private int port;

  Application(List<String> options, Class<?> main, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(JAVA, "-cp", CLASS_PATH));
    command.addAll(options);
    command.add(main.getName());
    command.addAll(List.of(arguments));
    process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.appendTo(LOG)).start();
  }

  /** Returns once Tomcat listens. */
  static Application webShop(List<String> options) throws IOException {
    Application shop = new Application(options, WebShop.class, "benchmarks/target/tomcat");
    shop.port = Integer.parseInt(shop.readLine());
    return shop;
  }

  /** Returns the option that starts the agent with a file of the folder {@code benchmarks}. */
  static String agentWith(String rulesFile) {
    return "-javaagent:" + AGENT + "=benchmarks/" + rulesFile;
  }

  int port() {
    return port;
  }

  String ask(String line) throws IOException {
    BufferedWriter input = process.outputWriter(UTF_8);
    input.write(line);
    input.newLine();
    input.flush();
    return readLine();
  }

  /** Only Linux tells this. */
  double residentMegabytes() throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))) {
      if (line.startsWith("VmRSS:")) {
        return Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6;
      }
    }
    throw ended();
  }

  /** Fails unless each rule's count, as {@code status} reports it, lies within these bounds. */
  void requireCounted(String outcome, long least, long most) throws IOException {
    String status = output(List.of(JAVA, "-jar", AGENT, "status", "" + process.pid(), "--json"));
    List<JsonElement> rules =
        JsonParser.parseString(status).getAsJsonObject().getAsJsonArray("rules").asList();
    if (rules.isEmpty()) {
      throw new IllegalStateException("the agent has no rules");
    }
    for (JsonElement element : rules) {
      JsonObject rule = element.getAsJsonObject();
      long count = rule.get(outcome).getAsLong();
      if (count < least || count > most) {
        throw new IllegalStateException(
            "%s has %s %d calls, not %d to %d"
                .formatted(rule.get("name"), outcome, count, least, most));
      }
    }
  }

  /** Runs a command to its end, and returns what it has printed. */
  static String output(List<String> command) throws IOException {
    Process run = new ProcessBuilder(command).redirectErrorStream(true).start();
    String printed = new String(run.getInputStream().readAllBytes(), UTF_8);
    if (run.onExit().join().exitValue() != 0) {
      throw new IOException(command + " failed: " + printed);
    }
    return printed;
  }

  private String readLine() throws IOException {
    String line = process.inputReader(UTF_8).readLine();
    if (line == null) {
      throw ended();
    }
    return line;
  }

  private static IOException ended() {
    return new IOException("the application has ended; see " + LOG);
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
