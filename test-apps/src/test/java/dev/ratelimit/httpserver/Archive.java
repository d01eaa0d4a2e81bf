package dev.ratelimit.httpserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files of a war, an executable jar or a server, as a test puts them together. */
final class Archive {
  private final Map<String, byte[]> files = new TreeMap<>();

  /** A war that deploys the shop by that listener, and has no classes yet. */
  static Archive war(Class<?> listener, String login) {
    String descriptor =
        resource("web.xml").replace("LISTENER", listener.getName()).replace("LOGIN", login);
    return new Archive().text("WEB-INF/web.xml", descriptor);
  }

  static String resource(String name) {
    try (InputStream in = Archive.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Archive text(String name, String text) {
    files.put(name, text.getBytes(UTF_8));
    return this;
  }

  Archive file(String name, Path source) {
    try {
      files.put(name, Files.readAllBytes(source));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Copies what a folder of a zip file holds into a folder of this archive. */
  Archive folder(String name, Path zip, String source) {
    try (FileSystem contents = FileSystems.newFileSystem(zip);
        Stream<Path> all = Files.walk(contents.getPath(source))) {
      all.filter(Files::isRegularFile)
          .forEach(each -> file(name + "/" + contents.getPath(source).relativize(each), each));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adds the shop's classes under that folder. */
  Archive shop(String name, Path applications) {
    return folder(name + "/com/acme/shop", applications, "com/acme/shop")
        .folder(name + "/com/acme/console", applications, "com/acme/console");
  }

  /** Compresses nothing, as Spring Boot demands for nested jars. */
  Path zip(Path target) {
    try {
      Files.createDirectories(target.getParent());
      try (FileSystem zip =
          FileSystems.newFileSystem(target, Map.of("create", true, "noCompression", true))) {
        unpack(zip.getPath("/"));
      }
      return target;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void unpack(Path directory) {
    try {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        Path target = directory.resolve(file.getKey());
        Files.createDirectories(target.getParent());
        Files.write(target, file.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
