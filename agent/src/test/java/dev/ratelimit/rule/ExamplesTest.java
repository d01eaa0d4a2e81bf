package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every rules file that the project shows is valid. */
class ExamplesTest extends RulesFileFixture {
  private static final Path PROJECT = Path.of("..");
  private static final Pattern BLOCK = Pattern.compile("(?s)```hocon\\R(.*?)```");

  static List<Path> examples() throws IOException {
    return filesIn("config-examples").stream().filter(f -> f.toString().endsWith(".conf")).toList();
  }

  static List<Named<String>> blocksInTheDocs() throws IOException {
    List<Path> pages = new ArrayList<>(filesIn("."));
    pages.addAll(filesIn("docs"));
    pages.removeIf(page -> !page.toString().endsWith(".md"));
    List<Named<String>> blocks = new ArrayList<>();
    for (Path page : pages) {
      Matcher block = BLOCK.matcher(Files.readString(page));
      for (int number = 1; block.find(); number++) {
        blocks.add(Named.of(page.getFileName() + ", block " + number, block.group(1)));
      }
    }
    return blocks;
  }

  @ParameterizedTest
  @MethodSource("examples")
  void anExampleHasValidRules(Path example) throws Exception {
    assertThat(read(example).rules()).isNotEmpty();
  }

  @ParameterizedTest
  @MethodSource("blocksInTheDocs")
  void aBlockInTheDocsIsAValidFileBesideTheExamples(String block) throws Exception {
    for (Path example : examples()) {
      Files.copy(example, folder.resolve(example.getFileName()));
    }

    assertThat(problems(block)).isEmpty();
  }

  private static List<Path> filesIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(PROJECT.resolve(folder))) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
