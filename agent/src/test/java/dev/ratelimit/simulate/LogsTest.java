package dev.ratelimit.simulate;

import static java.nio.charset.StandardCharsets.UTF_16LE;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    assertThatThrownBy(() -> clientsIn(1 << 20, cut))
        .hasMessageContainingAll("cannot read log", "gzip data is cut short");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void oneLineFromTheFutureIsLeftOutAndNotTheRest(int place) throws IOException {
    List<String> lines = new ArrayList<>(List.of(line("a", 1), line("b", 2), line("c", 3)));
    lines.add(place, line("future", 1).replace("2024", "2042"));

    assertThat(clientsIn(1 << 20, plain(lines.toArray(String[]::new))))
        .containsExactly("a", "b", "c");
    assertThat(report.leftOut)
        .singleElement()
        .asString()
        .contains("log:" + (place + 1), "ahead of the next");
  }

  @Test
  void aQuietLogLosesNoLineToItsGaps() throws IOException {
    byte[] log =
        plain(line("a", 700), line("b", 1400), line("late", 0), line("c", 2100), line("d", 2800));

    assertThat(clientsIn(1 << 20, log)).containsExactly("a", "b", "c", "d");
  }

  @Test
  void aFileWhoseLinesAreMostlyLateIsAnError() {
    byte[] log = plain(linesAt("a", 3000, 3001, 1, 2, 3));

    assertThatThrownBy(() -> clientsIn(1 << 20, log))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("line 2 moved the clock", "rotated");
  }

  @Test
  void rotatedLogsTakeNoRoomBeforeTheirTime() throws IOException {
    byte[][] days = new byte[20][];
    String log = linesAt("a", 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 1);
    Arrays.setAll(days, day -> plain(log.replace("01/Jan", (30 - day) + "/Jan")));

    assertThat(clientsIn(10_000, days)).hasSize(20 * 18);
  }

  @Test
  void aByteOrderMarkIsNoPartOfAnAddress() throws IOException {
    assertThat(clientsIn(1 << 20, gzipped("\ufeff" + line("a", 1)))).containsExactly("a");
  }

  @Test
  void anEncodingOrLineEndThatCannotBeReadIsNamed() {
    String log = linesAt("a", 1, 2);

    assertThatThrownBy(() -> clientsIn(1 << 20, plain(log.replace('\n', '\r'))))
        .hasMessageContaining("CR alone");
    for (String mark : List.of("", "\ufeff")) {
      assertThatThrownBy(() -> clientsIn(1 << 20, (mark + log).getBytes(UTF_16LE)))
          .hasMessageContaining("UTF-16");
    }
  }
}
