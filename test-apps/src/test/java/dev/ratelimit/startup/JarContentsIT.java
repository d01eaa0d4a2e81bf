package dev.ratelimit.startup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Build;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

/** Neither the host's class loaders nor its scanners may find the agent's libraries. */
class JarContentsIT {
  @Test
  void onlyTheLaunchersClassesCanBeLoaded() throws IOException {
    assertThat(entries())
        .filteredOn(name -> name.endsWith(".class"))
        .contains("dev/ratelimit/boot/Launcher.class")
        .allMatch(name -> name.startsWith("dev/ratelimit/boot/"));
  }

  @Test
  void everythingElseLiesUnderThePrivatePrefix() throws IOException {
    assertThat(entries())
        .filteredOn(name -> !name.endsWith(".class") && !name.startsWith("ratelimit/"))
        .filteredOn(name -> !name.startsWith("META-INF/licenses/"))
        .containsExactlyInAnyOrder(JarFile.MANIFEST_NAME, "META-INF/LICENSE");
  }

  @Test
  void theManifestPutsNothingOnAClassPath() throws IOException {
    try (JarFile jar = new JarFile(Build.AGENT_JAR.toFile())) {
      assertThat(jar.getManifest().getMainAttributes().keySet())
          .map(String::valueOf)
          .contains("Premain-Class")
          .doesNotContain("Class-Path", "Boot-Class-Path");
    }
  }

  private static List<String> entries() throws IOException {
    try (JarFile jar = new JarFile(Build.AGENT_JAR.toFile())) {
      return jar.stream().map(JarEntry::getName).toList();
    }
  }
}
