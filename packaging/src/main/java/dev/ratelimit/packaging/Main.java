package dev.ratelimit.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/** Rewrites the class files on their way into the jar. */
public final class Main {
  private static final String SUFFIX = ".classdata";

  private Main() {}

  /** The argument is the folder that has them. */
  public static void main(String[] arguments) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(Path.of(arguments[0]))) {
      files = all.filter(file -> file.toString().endsWith(SUFFIX)).toList();
    }
    for (Path file : files) {
      rewrite(file);
    }
  }

  private static void rewrite(Path file) throws IOException {
    byte[] classFile = Files.readAllBytes(file);
    String name = new ClassReader(classFile).getClassName();
    if (name.startsWith("dev/ratelimit/")) {
      for (Map.Entry<String, byte[]> made : Lambdas.expand(classFile).entrySet()) {
        String simpleName = made.getKey().substring(made.getKey().lastIndexOf('/') + 1);
        Files.write(file.resolveSibling(simpleName + SUFFIX), made.getValue());
      }
    } else if (Libraries.mayLog(name)) {
      Files.write(file, Libraries.quieten(classFile));
    }
  }
}
