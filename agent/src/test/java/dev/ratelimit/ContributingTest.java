package dev.ratelimit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ContributingTest {
  private static final Pattern SAMPLE = Pattern.compile("(?s)```java\\R(.*?)```");

  @Test
  void theWalkThroughQuotesTheHookAsItIs() throws IOException {
    String page = Files.readString(Path.of("../CONTRIBUTING.md"));
    String hook =
        Files.readString(Path.of("src/main/java/dev/ratelimit/hook/client/OkHttpHook.java"));

    assertThat(SAMPLE.matcher(page).results())
        .isNotEmpty()
        .allSatisfy(sample -> assertThat(hook).containsIgnoringWhitespaces(sample.group(1)));
  }
}
