package dev.ratelimit.cli;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.stream.Collectors.toList;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * The class files in folders, jars, wars and Spring Boot jars. It defines and runs none of them.
 */
final class ClassPath extends ClassLoader implements Closeable {
  private static final String CLASS = ".class";
  private static final Pattern CLASSES_FOLDER = Pattern.compile("^(?:BOOT|WEB)-INF/classes/");
  private static final Pattern LIBRARY =
      Pattern.compile("(?:BOOT|WEB)-INF/lib(?:-provided)?/[^/]+\\.jar");

  private interface Content {
    InputStream open() throws IOException;
  }

  private final Map<String, Content> files = new HashMap<>();
  private final Set<Path> added = new HashSet<>();
  private final List<JarFile> jars = new ArrayList<>();

  /** Adds entries as {@code java -cp} takes them, and fails on one that cannot be read. */
  void add(String path) throws IOException {
    for (String entry : path.split(File.pathSeparator, -1)) {
      if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
        for (Path file : children(existing(entry.substring(0, entry.length() - 1)))) {
          if (file.toString().matches("(?is).*\\.[jw]ar")) {
            add(file);
          }
        }
      } else {
        add(existing(entry));
      }
    }
  }

  /** Returns the binary names of the classes of the JDK that runs this command. */
  static Set<String> namesInJdk() throws IOException {
    try (ClassPath jdk = new ClassPath()) {
      String bootJars = System.getProperty("sun.boot.class.path");
      if (bootJars == null) {
        for (Path module :
            children(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules"))) {
          jdk.addFolder(module);
        }
      } else {
        for (String jar : bootJars.split(File.pathSeparator, -1)) {
          jdk.addIfPresent(Paths.get(jar));
        }
      }
      return jdk.names();
    }
  }

  /** Returns the binary names of the classes. */
  Set<String> names() {
    Set<String> names = new HashSet<>();
    for (String file : files.keySet()) {
      names.add(file.substring(0, file.length() - CLASS.length()).replace('/', '.'));
    }
    return names;
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    Content content = files.get(name);
    try {
      return content == null ? getSystemResourceAsStream(name) : content.open();
    } catch (IOException unreadable) {
      return null;
    }
  }

  @Override
  public void close() throws IOException {
    for (JarFile jar : jars) {
      jar.close();
    }
  }

  private static Path existing(String entry) throws IOException {
    Path path = Paths.get(entry).toAbsolutePath();
    if (!Files.isReadable(path)) {
      throw new IOException(entry + (Files.exists(path) ? " is not readable" : " does not exist"));
    }
    return path;
  }

  private static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.sorted().collect(toList());
    }
  }

  private void addIfPresent(Path entry) throws IOException {
    if (Files.exists(entry)) {
      add(entry);
    }
  }

  private void add(Path entry) throws IOException {
    if (!added.add(entry.toRealPath())) {
      return;
    }
    if (Files.isDirectory(entry)) {
      addFolder(entry);
      return;
    }
    JarFile jar = open(entry, entry.toString(), JarFile.OPEN_READ);
    for (String library : addJar(jar)) {
      addNested(jar, library);
    }
    Manifest manifest = jar.getManifest();
    String more =
        manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
    for (String url : more == null ? new String[0] : more.trim().split(" +", -1)) {
      addListed(entry, url);
    }
  }

  /** Like the JVM, this passes over what a manifest lists and is not there. */
  private void addListed(Path jar, String url) throws IOException {
    URI listed;
    try {
      listed = jar.toUri().resolve(url);
    } catch (IllegalArgumentException malformed) {
      return;
    }
    if (!url.isEmpty() && "file".equals(listed.getScheme()) && listed.getAuthority() == null) {
      addIfPresent(Paths.get(listed));
    }
  }

  private void addFolder(Path folder) throws IOException {
    List<Path> all;
    try (Stream<Path> walk = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      all = walk.sorted().collect(toList());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    for (Path file : all) {
      String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
      note(name, () -> Files.newInputStream(file));
      if (LIBRARY.matcher(name).matches()) {
        add(file);
      }
    }
  }

  /** Notes the jar's classes, and returns the names of the libraries inside it. */
  private List<String> addJar(JarFile jar) {
    List<String> libraries = new ArrayList<>();
    for (JarEntry entry : Collections.list(jar.entries())) {
      note(entry.getName(), () -> jar.getInputStream(entry));
      if (LIBRARY.matcher(entry.getName()).matches()) {
        libraries.add(entry.getName());
      }
    }
    return libraries;
  }

  /** A jar can be read out of order only from a file of its own, which goes when it is closed. */
  private void addNested(JarFile outer, String name) throws IOException {
    Path copy = Files.createTempFile("ratelimit-check", ".jar");
    copy.toFile().deleteOnExit();
    try (InputStream in = outer.getInputStream(outer.getEntry(name))) {
      Files.copy(in, copy, REPLACE_EXISTING);
    }
    addJar(open(copy, name + " in " + outer.getName(), JarFile.OPEN_READ | JarFile.OPEN_DELETE));
  }

  private JarFile open(Path file, String name, int mode) throws IOException {
    try {
      JarFile jar = new JarFile(file.toFile(), /* verify= */ false, mode);
      jars.add(jar);
      return jar;
    } catch (ZipException e) {
      throw new IOException(name + " is neither a folder nor a whole jar or war", e);
    }
  }

  private void note(String path, Content content) {
    String name = CLASSES_FOLDER.matcher(path).replaceFirst("");
    // No class has a hyphen in its name, unlike module-info and what is under META-INF.
    if (name.endsWith(CLASS) && !name.contains("-")) {
      files.putIfAbsent(name, content);
    }
  }
}
