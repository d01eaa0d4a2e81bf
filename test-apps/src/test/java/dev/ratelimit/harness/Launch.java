package dev.ratelimit.harness;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How to start a JVM. Unless told otherwise it gets the agent, with the file of {@link #rules}. */
public final class Launch {
  private static final String RULES_FILE = "rules.conf";
  private static final List<String> CHEAP_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto", "-Xmx256m");
  private static final List<String> INHERITED_SETTINGS =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "RATELIMIT_CONFIG");

  private final Java java;
  private final Path directory;
  private final Consumer<Jvm> owner;
  private final List<String> options = new ArrayList<>(CHEAP_START);
  private final List<String> libraries = new ArrayList<>();
  private final List<Path> classPath = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private final List<Pattern> tolerated = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private final Map<String, String> applicationPackages = new HashMap<>();
  private final Map<String, String> libraryPackages = new HashMap<>();
  private List<String> program = List.of();
  private List<String> launcher;
  private boolean withAgent = true;
  private boolean stderrIsRead = true;

  Launch(Java java, String name, Consumer<Jvm> owner) {
    this.java = java;
    this.directory = Build.newDirectory(name + "-" + java.version());
    this.owner = owner;
    this.launcher = List.of(java.executable().toString());
  }

  public Java java() {
    return java;
  }

  /** The JVM's working directory. */
  public Path directory() {
    return directory;
  }

  /** Runs on a runtime that was linked from this Java. */
  public Launch runtime(Path home) {
    launcher = List.of(home.resolve("bin/java").toString());
    return this;
  }

  public Launch main(Class<?> mainClass) {
    return main(mainClass.getName());
  }

  public Launch main(String mainClass) {
    program = List.of(mainClass);
    return this;
  }

  /** Runs {@code java -jar}, which ignores the class path. */
  public Launch jar(Path jar) {
    program = List.of("-jar", jar.toString());
    return this;
  }

  /** Replaces {@code java} with these words, as for another runtime or another user. */
  public Launch launcher(List<String> words) {
    launcher = List.copyOf(words);
    return this;
  }

  /** A second, blank launch on the same Java, whose JVM the harness ends along with this one's. */
  public Launch another(String name) {
    return new Launch(java, name, owner);
  }

  public Launch arguments(String... more) {
    arguments.addAll(List.of(more));
    return this;
  }

  /** Adds libraries, as {@code group:artifact:version}, with all that they need. */
  public Launch libraries(String... coordinates) {
    libraries.addAll(List.of(coordinates));
    return this;
  }

  public Launch classPath(Path entry) {
    classPath.add(entry);
    return this;
  }

  /** Ports the application to a library that has moved, as from javax to jakarta. */
  public Launch relocate(String fromPackage, String toPackage) {
    applicationPackages.put(fromPackage, toPackage);
    return this;
  }

  /** Moves a package in the libraries and the application alike, as a shading build does. */
  public Launch shade(String fromPackage, String toPackage) {
    libraryPackages.put(fromPackage, toPackage);
    return relocate(fromPackage, toPackage);
  }

  /** Adds JVM options. They stand before the agent's. */
  public Launch options(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  public Launch environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** Writes the whole rules file, as rules.conf in the working directory. */
  public Launch rules(String text) {
    return file(RULES_FILE, text);
  }

  /** Writes a file under the working directory, also while the JVM runs. */
  public Launch file(String name, String text) {
    try {
      Files.createDirectories(directory.resolve(name).getParent());
      Files.writeString(directory.resolve(name), text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Leaves the agent out, or to the test's own {@link #options}. */
  public Launch withoutAgent() {
    withAgent = false;
    return this;
  }

  /** Makes stderr a pipe that nobody reads. */
  public Launch withUnreadStderr() {
    stderrIsRead = false;
    return this;
  }

  /** Accepts warnings and faults in which this regular expression is found. */
  public Launch tolerating(String expression) {
    tolerated.add(Pattern.compile(expression));
    return this;
  }

  /** Starts an application that serves a Console, and waits until it does. */
  public Jvm start() {
    return spawn().awaitReady();
  }

  /** Starts any program, without waiting. */
  public Jvm spawn() {
    ProcessBuilder process = new ProcessBuilder(command()).directory(directory.toFile());
    INHERITED_SETTINGS.forEach(process.environment()::remove);
    process.environment().putAll(environment);
    try {
      Path stderr = Files.createTempFile(directory, "stderr-", ".txt");
      if (stderrIsRead) {
        process.redirectError(stderr.toFile());
      }
      Jvm jvm = new Jvm(process.start(), stderr, List.copyOf(tolerated));
      owner.accept(jvm);
      return jvm;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<String> command() {
    List<String> command = new ArrayList<>(launcher);
    command.addAll(options);
    if (withAgent) {
      command.add("-javaagent:" + Build.AGENT_JAR + "=" + RULES_FILE);
    }
    command.addAll(List.of("-cp", wholeClassPath()));
    command.addAll(program);
    command.addAll(arguments);
    return command;
  }

  private String wholeClassPath() {
    Stream<Path> application =
        Stream.of(Libraries.relocate(Build.APPLICATIONS_JAR, applicationPackages));
    Stream<Path> resolved =
        Libraries.resolve(libraries).stream().map(jar -> Libraries.relocate(jar, libraryPackages));
    return Stream.concat(Stream.concat(classPath.stream(), application), resolved)
        .map(Path::toString)
        .collect(joining(File.pathSeparator));
  }
}
