package dev.ratelimit.rule;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ratelimit.kind.Kinds;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Writes rules files into a folder of the test's own and reads them with the real kinds. */
abstract class RulesFileFixture {
  @TempDir Path folder;

  Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  static RuleSet read(Path file) throws InvalidRulesException {
    return RulesFile.read(file, Kinds.all(line -> {}));
  }

  RuleSet read(String text) throws Exception {
    return read(write("r.conf", text));
  }

  List<String> descriptions(Path file) throws Exception {
    return read(file).rules().stream().map(Rule::describe).toList();
  }

  Rule rule(String settings) throws Exception {
    return read(inRule(settings)).rules().get(0);
  }

  List<String> problems(Path file) {
    var invalid = catchThrowableOfType(InvalidRulesException.class, () -> read(file));
    return invalid == null
        ? List.of()
        : invalid.problems().stream().map(p -> p.replace(folder + File.separator, "")).toList();
  }

  List<String> problems(String text) throws IOException {
    return problems(write("r.conf", text));
  }

  /** Returns a file whose only rule is called r and has these settings, from line 2. */
  static String inRule(String settings) {
    return "rules { r {\n" + settings + "\n} }";
  }
}
