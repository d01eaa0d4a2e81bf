package dev.ratelimit.harness;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** Programs that a suite needs and a machine may lack. */
public final class Prerequisites {
  /** Where scripts/test installs them. */
  public static final Path CACHE =
      Path.of(
          Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")),
          ".cache/ratelimit");

  private Prerequisites() {}

  /** Skips the test, and notes its suite for scripts/test to name. Under CI=true it fails. */
  public static void require(boolean installed, String program, Class<?> suite) {
    if (installed) {
      return;
    }
    String reason = suite.getSimpleName() + " needs " + program;
    if ("true".equals(System.getenv("CI"))) {
      Assertions.fail(reason);
    }
    try {
      Files.writeString(Build.DIRECTORY.resolve("skipped.txt"), reason + "\n", CREATE, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Assumptions.abort(reason);
  }
}
