package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.fuzz.FuzzTarget;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Takes the input as a rules file, which gives rules or else problems with their lines. */
class RulesFuzzTest extends FuzzTarget {
  private static final String JDK_MESSAGE = "For input string";
  private static final Path FILE = temporaryFile();
  private static final Pattern PLACED =
      Pattern.compile(Pattern.quote(FILE.toString()) + "(:\\d+: .+|: and .+)");

  @Override
  protected List<String> seeds() throws IOException {
    List<String> seeds = new ArrayList<>();
    for (Path example : ExamplesTest.examples()) {
      seeds.add(Files.readString(example).replaceAll("(?m)^ *#.*\n", ""));
    }
    ExamplesTest.blocksInTheDocs().forEach(block -> seeds.add(block.getPayload()));
    return seeds;
  }

  @Override
  protected void check(String input) throws IOException {
    // The fuzzer must not choose which of this machine's files are read.
    String text = input.replace("include", "# ");

    List<String> result = resultOf(text);

    assertThat(result).noneMatch(line -> line.contains("\n") || line.contains("\u001b"));
    if (!text.contains("\r")) {
      assertThat(resultOf(text.replace("\n", "\r\n"))).isEqualTo(result);
    }
  }

  private static List<String> resultOf(String text) throws IOException {
    try {
      RuleSet read = RulesFileFixture.read(Files.writeString(FILE, text));
      return read.rules().stream().map(Rule::describe).toList();
    } catch (InvalidRulesException invalid) {
      assertThat(invalid.problems())
          .isNotEmpty()
          .allMatch(PLACED.asMatchPredicate())
          .noneMatch(problem -> problem.endsWith(": null"))
          .noneMatch(problem -> problem.contains(JDK_MESSAGE) && !text.contains(JDK_MESSAGE));
      return invalid.problems();
    }
  }

  private static Path temporaryFile() {
    try {
      Path file = Files.createTempFile("fuzzed", ".conf");
      file.toFile().deleteOnExit();
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
