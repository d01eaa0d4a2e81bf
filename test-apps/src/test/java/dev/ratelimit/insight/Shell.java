package dev.ratelimit.insight;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Java;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An operator's shell, in a directory that has ratelimit.jar. Closing it ends what it started. */
public final class Shell implements AutoCloseable {
  public static final String JAR = "java -jar ratelimit.jar ";

  final Path directory = Build.newDirectory("shell");
  private final Map<String, String> variables = new HashMap<>();
  private final List<Process> started = new ArrayList<>();

  record Job(Process process, Path stdout, Path stderr) {
    String out() throws IOException {
      return Files.readString(stdout);
    }

    String err() throws IOException {
      return Files.readString(stderr);
    }

    int status() throws InterruptedException {
      assertThat(process.waitFor(180, SECONDS)).as("the command has ended").isTrue();
      return process.exitValue();
    }
  }

  Shell(Java java) throws IOException {
    Files.createSymbolicLink(directory.resolve("ratelimit.jar"), Build.AGENT_JAR);
    String quickJava =
        "#!/bin/sh\nexec '%s/bin/java' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \"$@\"\n";
    Path wrapper = Files.writeString(directory.resolve("java"), quickJava.formatted(java.home()));
    assertThat(wrapper.toFile().setExecutable(true)).isTrue();
    set("PATH", directory + ":" + System.getenv("PATH"));
    set("TERM", "xterm");
  }

  public void set(String variable, Object value) {
    variables.put(variable, value.toString());
  }

  Job start(String script) throws IOException {
    Path out = Files.createTempFile(directory, "stdout-", ".txt");
    Path err = Files.createTempFile(directory, "stderr-", ".txt");
    ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script).directory(directory.toFile());
    builder.environment().putAll(variables);
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    started.add(process);
    return new Job(process, out, err);
  }

  /** Runs a script that must succeed, and gives its stdout. */
  public String run(String script) throws IOException, InterruptedException {
    Job job = start(script);
    assertThat(job.status()).as("%s%n%s", script, job.err()).isZero();
    return job.out();
  }

  /** Gives the rules in the JSON status of the JVM in {@code PID}, by their names. */
  public Map<String, JsonObject> rules() throws IOException, InterruptedException {
    Map<String, JsonObject> rules = new HashMap<>();
    JsonObject status = JsonParser.parseString(run(JAR + "status $PID --json")).getAsJsonObject();
    for (JsonElement rule : status.getAsJsonArray("rules")) {
      rules.put(rule.getAsJsonObject().get("name").getAsString(), rule.getAsJsonObject());
    }
    return rules;
  }

  @Override
  public void close() {
    for (Process process : started) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }
}
