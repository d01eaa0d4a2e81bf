package dev.ratelimit.control;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ratelimit.kind.Kinds;
import dev.ratelimit.rule.InvalidRulesException;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.RuleSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveRulesTest {
  private final List<String> log = new ArrayList<>();
  private final List<List<String>> applied = new ArrayList<>();
  private final LiveRules rules = new LiveRules(log::add, Kinds.all(log::add), this::apply);
  @TempDir Path folder;
  private Path file;
  private long now;

  @BeforeEach
  void startWithRuleA() throws IOException {
    file = Files.writeString(folder.resolve("rules.conf"), rule("a"));
    rules.watch(file);
    applied.clear();
  }

  private static String rule(String name) {
    return "rules { " + name + " { jdbc {}, limit = 1/s } }\n";
  }

  private void pass(int millis) {
    for (int i = 0; i < millis; i += 200) {
      now += Duration.ofMillis(200).toNanos();
      rules.poll(now);
    }
  }

  @Test
  void anEditThatKeepsSizeAndTimeIsSeen() throws IOException {
    FileTime time = Files.getLastModifiedTime(file);
    Files.setLastModifiedTime(Files.writeString(file, rule("b")), time);

    pass(1400);

    assertThat(applied).containsExactly(List.of("b"));
    assertThat(log).contains("a is removed", "reloaded " + file);
  }

  @Test
  void savingTheSameTextReloadsNothing() throws IOException {
    Files.writeString(file, rule("a"));

    pass(5000);

    assertThat(applied).isEmpty();
  }

  @Test
  void aFileThatIsWrittenSlowlyIsReloadedOnceAndWhole() throws IOException {
    Files.writeString(file, "");
    for (String name : List.of("x", "y", "z")) {
      pass(800);
      Files.writeString(file, rule(name), APPEND);
    }

    pass(5000);

    assertThat(applied).containsExactly(List.of("x", "y", "z"));
    assertThat(rules.failedReloads()).isZero();
  }

  @Test
  void aRenameAndASymlinkSwapAreEachReloadedOnce() throws IOException {
    for (String version : List.of("v1", "v2")) {
      Files.writeString(Files.createDirectory(folder.resolve(version)).resolve("r"), rule(version));
    }
    Path data = Files.createSymbolicLink(folder.resolve("..data"), Path.of("v1"));
    Files.move(
        Files.createSymbolicLink(folder.resolve("n"), Path.of("..data/r")), file, ATOMIC_MOVE);
    pass(3000);
    Files.move(Files.createSymbolicLink(folder.resolve("n"), Path.of("v2")), data, ATOMIC_MOVE);
    pass(3000);

    assertThat(applied).containsExactly(List.of("v1"), List.of("v2"));
  }

  @Test
  void anInvalidEmptyOrMissingFileLeavesTheRunningRules() throws IOException {
    Files.writeString(file, "rules { a { jdbc {}, limit = 1/x } }");
    pass(3000);
    assertThat(rules.problems()).singleElement().asString().startsWith(file + ":1: ");
    Files.writeString(file, "");
    pass(3000);
    Files.delete(file);
    pass(3000);

    assertThat(applied).isEmpty();
    assertThat(rules.failedReloads()).isEqualTo(3);

    Files.writeString(file, "rules {}");
    pass(3000);
    assertThat(applied).containsExactly(List.of());
    assertThat(rules.problems()).isEmpty();
  }

  @Test
  void anIncludeIsWatchedEvenWhileItIsMissing() throws IOException {
    Files.writeString(file, "include \"more.conf\"");
    pass(3000);
    for (String name : List.of("b", "c")) {
      Files.writeString(folder.resolve("more.conf"), rule(name));
      pass(3000);
    }

    assertThat(applied).containsExactly(List.of("b"), List.of("c"));
  }

  @Test
  void anInvalidReplacementChangesNothing() {
    assertThatThrownBy(() -> rules.use(folder.resolve("none.conf")))
        .isInstanceOf(InvalidRulesException.class);

    assertThat(rules.file()).isEqualTo(file);
    assertThat(rules.problems()).isEmpty();
  }

  @Test
  void aFaultInAReloadPutsTheRunningRulesBack() throws IOException {
    Files.writeString(file, rule("faulty"));

    pass(3000);

    assertThat(applied).containsExactly(List.of("faulty"), List.of("a"));
    assertThat(rules.failedReloads()).isOne();
    assertThat(rules.problems()).singleElement().asString().contains("no hooks");
  }

  private void apply(RuleSet set) {
    List<String> names = set.rules().stream().map(Rule::name).toList();
    applied.add(names);
    if (names.contains("faulty")) {
      throw new IllegalStateException("no hooks");
    }
  }
}
