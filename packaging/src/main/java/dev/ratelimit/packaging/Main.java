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
  private static final String OURS = "dev/ratelimit/";

  /** What every start loads. */
  private static final List<String> EARLY = List.of(OURS, "com/typesafe/", "org/objectweb/");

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
    if (Libraries.mayLog(name)) {
      classFile = Libraries.quieten(classFile);
    }
    if (EARLY.stream().anyMatch(name::startsWith)) {
      classFile = LocalNames.strip(classFile);
    }
    Map<String, byte[]> classes =
        name.startsWith(OURS) ? Lambdas.expand(classFile) : Map.of(name, classFile);
    for (Map.Entry<String, byte[]> made : classes.entrySet()) {
      String simpleName = made.getKey().substring(made.getKey().lastIndexOf('/') + 1);
      Files.write(file.resolveSibling(simpleName + SUFFIX), made.getValue());
    }
  }
}
