package dev.ratelimit.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of this package build on. */
abstract class Simulating {
  @TempDir Path folder;

  /**
   * Returns a common line that many seconds, with or without a fraction, after 10:00 on a Monday.
   */
  static String line(String client, double seconds, String request, int status) {
    long millis = Math.round(seconds * 1000);
    String fraction = millis % 1000 == 0 ? "" : ".%03d".formatted(millis % 1000);
    return "%s - - [01/Jan/2024:10:%02d:%02d%s +0000] \"%s HTTP/1.1\" %d 5"
        .formatted(client, millis / 60_000, millis / 1000 % 60, fraction, request, status);
  }

  static String line(String client, double seconds) {
    return line(client, seconds, "GET /", 200);
  }

  static String linesAt(String client, double... seconds) {
    return Arrays.stream(seconds).mapToObj(at -> line(client, at) + "\n").collect(joining());
  }

  Variants read(String rules, boolean compare) throws Exception {
    return new Variants(Files.writeString(folder.resolve("rules.conf"), rules), compare);
  }

  Report replay(String rules, String log) throws Exception {
    return replay(rules, LogFormat.usual(), log);
  }

  Report replay(String rules, LogFormat format, String log) throws Exception {
    return new Replay(read(rules, false), format)
        .run(List.of("-"), new ByteArrayInputStream(log.getBytes(UTF_8)), (share, requests) -> {});
  }

  /** Replays a log through one rule about all requests. */
  RuleReport under(String settings, String log) throws Exception {
    return replay("rules.r { http-server {}, " + settings + " }", log).rules.get(0);
  }

  static String counts(RuleReport rule) {
    return rule.admitted + "/" + rule.delayed + "/" + rule.rejected;
  }
}
