package dev.ratelimit.demo;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
  @Test
  void tableShowsTheFloodRefusedAndTheRestSlowedButComplete(@TempDir Path folder) throws Exception {
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    Process demo =
        java(Demo.class).redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertThat(demo.waitFor(3, MINUTES)).as("the demo ends").isTrue();
    } finally {
      demo.destroy();
    }

    assertThat(demo.exitValue()).as(Files.readString(err)).isZero();
    String table = Files.readString(out);
    assertThat(row(table, "passwords checked")).containsExactly(200, 5);
    assertThat(row(table, "answers of 429")).containsExactly(0, 195);
    assertThat(row(table, "rows in the database")).containsExactly(1000, 1000);
    assertThat(row(table, "calls at the partner")).containsExactly(50, 50);
    // On a busy machine the first call may arrive late, which makes the mean rate look higher.
    assertThat(row(table, "rows a second").get(1)).isBetween(1, 250);
    assertThat(row(table, "calls a second").get(1)).isBetween(1, 13);
  }

  static ProcessBuilder java(Class<?> main) {
    return new ProcessBuilder(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-cp",
        "demo/target/demo.jar" + File.pathSeparator + "demo/target/dependency/*",
        main.getName());
  }

  /** Returns the figures without the agent and with it. */
  private static List<Integer> row(String table, String measured) {
    Matcher row = Pattern.compile(measured + " +(\\d+) +(\\d+)").matcher(table);
    assertThat(row.find()).as("%s in%n%s", measured, table).isTrue();
    return List.of(Integer.valueOf(row.group(1)), Integer.valueOf(row.group(2)));
  }
}
