package dev.ratelimit.attach;

import static dev.ratelimit.attach.CommandFailure.badInput;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ratelimit.channel.Reply;
import dev.ratelimit.kind.Kinds;
import dev.ratelimit.rule.InvalidRulesException;
import dev.ratelimit.rule.RulesFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds out, without touching a JVM, whether it would refuse a rules file. */
final class RulesPreview {
  private static final Pattern SUBSTITUTION = Pattern.compile("\\$\\{\\??\\s*\"?([^}\"\\s$]+)");
  private static final int LARGEST_FILE = 10 << 20;

  private final OsProcess process;

  RulesPreview(OsProcess process) {
    this.process = process;
  }

  /** Returns the file's absolute path as the JVM knows it, unless the JVM is sure to refuse it. */
  Path check(Path given) throws IOException {
    Path ours = given.toAbsolutePath();
    Path root = process.inside(ours.getRoot());
    Path known = ours.startsWith(root) ? ours.getRoot().resolve(root.relativize(ours)) : ours;
    Path theirs = process.inside(known);
    if (Files.exists(ours) && !Files.isRegularFile(ours)) {
      throw badInput(given + " is not a regular file, which the JVM could read and watch");
    }
    if (Files.exists(ours) && !isSame(ours, theirs)) {
      throw badInput(
          "JVM "
              + process.id()
              + " has a file system of its own, without this "
              + ours
              + "; copy the file to "
              + process.inside(Paths.get("/tmp"))
              + " and name the copy");
    }
    if (Files.exists(theirs) && !process.mayRead(known)) {
      throw badInput(Target.unreadable(process, known));
    }
    validate(Files.exists(ours) || !Files.exists(theirs) ? given : theirs);
    return known;
  }

  private void validate(Path file) throws IOException {
    List<Path> files = new ArrayList<>();
    try {
      RulesFile.read(file, Kinds.all(unheard -> {}), files::add);
    } catch (InvalidRulesException invalid) {
      if (readsTheSame(files)) {
        throw new CommandFailure(Reply.BAD_INPUT, invalid.problems());
      }
    }
  }

  /** Returns whether the JVM would find the same includes, and the same environment. */
  private boolean readsTheSame(List<Path> files) throws IOException {
    for (Path file : files) {
      Path theirs = process.inside(file.toAbsolutePath());
      if (!Files.exists(file) && Files.exists(theirs)) {
        return false;
      }
      Matcher names = SUBSTITUTION.matcher(new String(contentOf(file), UTF_8));
      while (names.find()) {
        if (!process.sharesVariable(names.group(1))) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isSame(Path ours, Path theirs) throws IOException {
    return Files.exists(theirs)
        && (Files.isSameFile(ours, theirs) || Arrays.equals(contentOf(ours), contentOf(theirs)));
  }

  private static byte[] contentOf(Path file) throws IOException {
    return Files.isRegularFile(file) && Files.isReadable(file) && Files.size(file) <= LARGEST_FILE
        ? Files.readAllBytes(file)
        : new byte[0];
  }
}
