package dev.ratelimit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulateTest {
  @TempDir private Path folder;
  private final StringWriter printed = new StringWriter();

  private int simulate(String line) {
    printed.getBuffer().setLength(0);
    String[] words = ("simulate " + line).replace("docs/", "../docs/").split(" ", -1);
    for (int i = 0; i < words.length; i++) {
      words[i] = words[i].endsWith(".html") ? folder.resolve(words[i]).toString() : words[i];
    }
    PrintWriter both = new PrintWriter(printed);
    return Main.commandLine().setOut(both).setErr(both).execute(words);
  }

  private static List<MatchResult> examplesIn(String page) throws IOException {
    return Pattern.compile("(?s)java -jar ratelimit.jar simulate (\\V+)\\R(.*?)```")
        .matcher(Files.readString(Path.of("../docs", page)))
        .results()
        .toList();
  }

  @Test
  void itPrintsWhatTheDocsShow() throws IOException {
    assertThat(examplesIn("simulate.md"))
        .hasSize(2)
        .allSatisfy(
            example -> {
              assertThat(simulate(example.group(1))).isZero();
              assertThat(printed.toString().replace("../", ""))
                  .isEqualToNormalizingNewlines(example.group(2));
            });
  }

  @Test
  void itDrawsTheChartsOfThePageOnAlgorithms() throws IOException {
    assertThat(examplesIn("algorithms.md"))
        .map(example -> simulate(example.group(1)))
        .containsExactly(0, 0);
    assertThat(folder.resolve("spike.html"))
        .content()
        .contains("\"admitted\":119", "\"admitted\":84");
  }

  @Test
  void thePageNeverOverwritesALog() throws IOException {
    Path log = Files.copy(Path.of("../docs/examples/access.txt"), folder.resolve("log.html"));

    assertThat(simulate("docs/examples/api.conf log.html --html log.html")).isEqualTo(2);
    assertThat(log).hasSameBinaryContentAs(Path.of("../docs/examples/access.txt"));
  }

  @ParameterizedTest
  @CsvSource({
    "gone.log, cannot read gone.log",
    "docs/examples/api.conf, has no readable line",
    "a.log --traffic steady, one or the other",
    "a.log --clients 2, need --traffic",
    "- -, only once",
    "--traffic stedy, did you mean",
    "--traffic ramp --rate 5, --rate: a limit needs a period",
    "--traffic ramp --clients 0, above 0",
    "--traffic spike --for 1s, no effect",
    "--traffic ramp --html gone/a.html, a folder that exists"
  })
  void badInputExitsWithTwo(String arguments, String message) {
    assertThat(simulate("docs/examples/api.conf " + arguments)).isEqualTo(2);
    assertThat(printed.toString()).contains(message).hasLineCount(1);
  }
}
