package dev.ratelimit.harness;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import me.lucko.jarrelocator.JarRelocator;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.util.artifact.JavaScopes;
import org.eclipse.aether.util.filter.DependencyFilterUtils;

/** Jars for a forked JVM, fetched as the user's Maven would fetch them. */
public final class Libraries {
  private static final Map<List<String>, List<Path>> RESOLVED = new ConcurrentHashMap<>();
  private static final Map<Relocation, Path> RELOCATED = new ConcurrentHashMap<>();

  private record Relocation(Path jar, Map<String, String> packages) {}

  private Libraries() {}

  /** The files of {@code group:artifact[:type[:classifier]]:version} and of all that they need. */
  public static List<Path> resolve(List<String> coordinates) {
    return coordinates.isEmpty()
        ? List.of()
        : RESOLVED.computeIfAbsent(List.copyOf(coordinates), Libraries::fetch);
  }

  /** A copy of a jar in which each package among the keys has become its value. */
  public static Path relocate(Path jar, Map<String, String> packages) {
    return packages.isEmpty()
        ? jar
        : RELOCATED.computeIfAbsent(new Relocation(jar, Map.copyOf(packages)), Libraries::rewrite);
  }

  private static List<Path> fetch(List<String> coordinates) {
    ContextOverrides settings = ContextOverrides.create().withUserSettings(true).build();
    try (Context maven = Runtimes.INSTANCE.getRuntime().create(settings)) {
      CollectRequest graph = new CollectRequest().setRepositories(maven.remoteRepositories());
      for (String library : coordinates) {
        graph.addDependency(new Dependency(new DefaultArtifact(library), JavaScopes.RUNTIME));
      }
      DependencyRequest request =
          new DependencyRequest(graph, DependencyFilterUtils.classpathFilter(JavaScopes.RUNTIME));
      return maven
          .repositorySystem()
          .resolveDependencies(maven.repositorySystemSession(), request)
          .getArtifactResults()
          .stream()
          .map(result -> result.getArtifact().getFile().toPath())
          .toList();
    } catch (DependencyResolutionException e) {
      throw new IllegalStateException("cannot resolve " + coordinates, e);
    }
  }

  private static Path rewrite(Relocation relocation) {
    Path copy = Build.newDirectory("relocated").resolve(relocation.jar().getFileName());
    try {
      new JarRelocator(relocation.jar().toFile(), copy.toFile(), relocation.packages()).run();
      return copy;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
