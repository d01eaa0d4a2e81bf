package dev.ratelimit.startup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Whoever has only the jar can tell what it is, and under which terms each part of it comes. */
class LicencesIT {
  private static final String LIST = "META-INF/licenses/README";

  @AutoClose private final JarFile jar = new JarFile(Build.AGENT_JAR.toFile());

  LicencesIT() throws IOException {}

  @Test
  void theJarCarriesTheProjectsVersionAndLicence() throws IOException {
    assertThat(jar.getManifest().getMainAttributes().getValue("Implementation-Version"))
        .isNotEmpty()
        .isEqualTo(System.getProperty("project.version"));
    assertThat(text("META-INF/LICENSE"))
        .contains("Apache License", "Version 2.0")
        .isEqualTo(Files.readString(Path.of("../LICENSE")));
  }

  @Test
  void everyPackedFileIsOursOrBelongsToAListedLibrary() throws IOException {
    List<String> prefixes = listed("Files:");
    assertThat(packedFiles())
        .filteredOn(name -> !name.matches("dev/ratelimit/.*|java/lang/RateLimitBridge.*"))
        .filteredOn(name -> prefixes.stream().noneMatch(name::startsWith))
        .as("files without an entry in agent/licenses/README")
        .isEmpty();
  }

  @Test
  void everyListedLibraryIsPackedAndNamesItsLicence() throws IOException {
    List<String> packed = packedFiles();
    assertThat(listed("Files:"))
        .allMatch(prefix -> packed.stream().anyMatch(name -> name.startsWith(prefix)));
    assertThat(text(LIST).split("\n\n", -1))
        .filteredOn(entry -> entry.contains("Files:"))
        .allSatisfy(entry -> assertThat(entry).contains("Licence: ", "Texts: "));
  }

  @Test
  void theListNamesExactlyTheTextsInTheJar() throws IOException {
    assertThat(jar.stream().map(JarEntry::getName))
        .filteredOn(name -> name.startsWith("META-INF/"))
        .filteredOn(name -> !name.equals(LIST) && !name.equals(JarFile.MANIFEST_NAME))
        .map(name -> name.substring("META-INF/".length()))
        .hasSameElementsAs(listed("Texts:"));
  }

  /** The names under the private prefix, as they are in their libraries. */
  private List<String> packedFiles() {
    return jar.stream()
        .map(JarEntry::getName)
        .filter(name -> name.startsWith("ratelimit/"))
        .map(name -> name.split("/", 3)[2])
        .toList();
  }

  private List<String> listed(String label) throws IOException {
    return text(LIST)
        .lines()
        .map(line -> List.of(line.strip().split(" ", -1)))
        .filter(words -> words.get(0).equals(label))
        .flatMap(words -> words.stream().skip(1))
        .toList();
  }

  private String text(String name) throws IOException {
    return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), UTF_8);
  }
}
