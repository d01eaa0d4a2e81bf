package dev.ratelimit.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** What Maven has built, and where tests may write. */
public final class Build {
  public static final Path AGENT_JAR = path("agent.jar");
  public static final Path APPLICATIONS_JAR = path("applications.jar");
  static final Path DIRECTORY = path("build.directory");

  private Build() {}

  /** An empty directory under target/runs, which stays for whoever looks into a failure. */
  public static Path newDirectory(String name) {
    try {
      Path runs = Files.createDirectories(DIRECTORY.resolve("runs"));
      return Files.createTempDirectory(runs, name + "-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path path(String property) {
    String value = System.getProperty(property);
    return Path.of(Objects.requireNonNull(value, "run this test with mvn verify")).normalize();
  }
}
