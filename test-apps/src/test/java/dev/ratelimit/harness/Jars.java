package dev.ratelimit.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Packs parts of the applications as bundles, modules and agents. */
public final class Jars {
  private Jars() {}

  /** The files of these packages, by their names in the applications' jar. */
  public static Map<String, byte[]> packages(String... names) throws IOException {
    Map<String, byte[]> files = new HashMap<>();
    try (JarFile jar = new JarFile(Build.APPLICATIONS_JAR.toFile())) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String folder = entry.getName().replaceFirst("/[^/]*$", "");
        if (!entry.isDirectory() && List.of(names).contains(folder.replace('/', '.'))) {
          files.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
        }
      }
    }
    return files;
  }

  public static Path write(Path jar, Map<String, String> headers, Map<String, byte[]> files)
      throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    headers.forEach(manifest.getMainAttributes()::putValue);
    Files.createDirectories(jar.getParent());
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        out.putNextEntry(new JarEntry(file.getKey()));
        out.write(file.getValue());
      }
    }
    return jar;
  }
}
