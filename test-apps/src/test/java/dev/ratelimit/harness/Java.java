package dev.ratelimit.harness;

import java.nio.file.Files;
import java.nio.file.Path;

/** A Java version, and the JDK that scripts/test has installed or linked for it. */
public record Java(int version) {
  public Path home() {
    if (Runtime.version().feature() == version) {
      return Path.of(System.getProperty("java.home"));
    }
    return Prerequisites.CACHE.resolve("jdk-" + version);
  }

  Path executable() {
    return home().resolve("bin/java");
  }

  boolean isInstalled() {
    return Files.isExecutable(executable());
  }

  @Override
  public String toString() {
    return "Java " + version;
  }
}
