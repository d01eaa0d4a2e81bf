package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Looks into a JVM through {@code /proc}. */
record Insides(long pid) {
  static void require(Class<?> suite) {
    Prerequisites.require(Files.exists(Path.of("/proc/self/fd")), "Linux", suite);
  }

  List<String> openFiles() throws IOException {
    List<String> files = new ArrayList<>();
    for (Path descriptor : list("fd")) {
      try {
        files.add(Files.readSymbolicLink(descriptor).toString());
      } catch (IOException closedMeanwhile) {
        // It is no longer open.
      }
    }
    return files;
  }

  List<Path> list(String directory) throws IOException {
    try (Stream<Path> entries = Files.list(Path.of("/proc/" + pid, directory))) {
      return entries.toList();
    }
  }

  Path mailbox() throws IOException {
    return openFiles().stream()
        .filter(name -> name.contains("/.ratelimit-"))
        .filter(name -> name.endsWith("/lock"))
        .map(name -> Path.of(name).getParent())
        .findAny()
        .orElseThrow();
  }

  /** Does what a command does, without the second that starting one takes. */
  String command(String name, String... arguments) throws IOException {
    Path draft = mailbox().resolve(UUID.randomUUID().toString());
    Path reply = Path.of(draft + ".reply");
    Files.writeString(draft, new Gson().toJson(Map.of("command", name, "arguments", arguments)));
    Files.move(draft, Path.of(draft + ".request"));
    Eventually.holds(() -> assertThat(reply).exists());
    JsonObject answer = JsonParser.parseString(Files.readString(reply)).getAsJsonObject();
    Files.delete(reply);
    assertThat(answer.get("status").getAsInt()).as("%s", answer).isZero();
    return answer.getAsJsonArray("lines").get(0).getAsString();
  }

  void awaitWaitingCall() {
    Eventually.holds(() -> assertThat(command("status")).contains("\"waiting\":1"));
  }
}
