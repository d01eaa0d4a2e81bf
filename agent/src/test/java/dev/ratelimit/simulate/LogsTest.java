package dev.ratelimit.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class LogsTest extends Simulating {
  private final Report report = new Report();

  private List<String> clientsIn(long room, byte[]... files) throws IOException {
    List<String> clients = new ArrayList<>();
    try (Logs logs = new Logs(report, room)) {
      for (byte[] file : files) {
        logs.add(
            "log",
            new ByteArrayInputStream(file),
            new LineParser(LogFormat.usual(), header -> true));
      }
      for (LoggedRequest request = logs.next(); request != null; request = logs.next()) {
        clients.add(request.peer);
      }
    }
    return clients;
  }

  private static byte[] plain(String... lines) {
    return String.join("\r\n", lines).getBytes(UTF_8);
  }

  private static byte[] gzipped(String... lines) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String line : lines) {
      try (OutputStream member = new GZIPOutputStream(bytes)) {
        member.write(plain(line, ""));
      }
    }
    return bytes.toByteArray();
  }

  @Test
  void logsAreMergedByTimeAndTiesKeepTheOrderOfFilesAndLines() throws IOException {
    byte[] first = plain(line("c", 5), line("f", 9), line("d", 5), line("a", 1));
    byte[] second = gzipped(line("e", 5), line("b", 2));

    assertThat(clientsIn(1 << 20, first, second)).containsExactly("a", "b", "c", "d", "e", "f");
  }

  @Test
  void aLineMoreThanTenMinutesOutOfOrderIsCountedAndLeftOut() throws IOException {
    assertThat(clientsIn(1 << 20, plain(line("b", 601), line("a", 1), line("late", 0))))
        .containsExactly("a", "b");
    assertThat(report.late).isOne();
    assertThat(report.leftOut)
        .containsExactly("log:3: left out, as it is more than 10 minutes out of order");
  }

  @Test
  void aHeapTooSmallForTenMinutesIsNamedAsTheCause() throws IOException {
    assertThat(clientsIn(200, plain(line("a", 5), line("b", 6), line("c", 7), line("late", 0))))
        .containsExactly("a", "b", "c");
    assertThat(report.leftOut).singleElement().asString().contains("log:4", "-Xmx");
  }

  @Test
  void unreadableLinesAreCountedAndTheFirstFewShown() throws IOException {
    byte[] log =
        plain(
            "x".repeat(300_000),
            "",
            line("a", 1, "-", 400).replace(" HTTP/1.1", ""),
            line("a", 1),
            "junk\n".repeat(9));

    assertThat(clientsIn(1 << 20, log)).containsExactly("a");
    assertThat(report.skipped).isEqualTo(11);
    assertThat(report.leftOut)
        .hasSize(5)
        .startsWith(
            "log:1: skipped, as it does not fit the format",
            "log:3: skipped, as it holds no HTTP request");
  }

  @Test
  void aFileWithNoReadableLineOrACutArchiveIsAnError() throws IOException {
    assertThatThrownBy(() -> clientsIn(1 << 20, plain(line("a", 1)), plain("{}")))
        .hasMessageContainingAll("no readable line", "--format");
    assertThatThrownBy(() -> clientsIn(1 << 20, plain())).hasMessageContaining("it is empty");
    byte[] cut = Arrays.copyOf(gzipped(line("a", 1)), 40);
    assertThatThrownBy(() -> clientsIn(1 << 20, cut)).hasMessageContaining("cannot read log");
  }
}
