package dev.ratelimit.hook;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A class that may get hooks. It knows its loader, so nothing may keep it. */
public final class Candidate {
  private final Shape shape;
  private final @Nullable ClassLoader loader;
  private final ClassFiles files;
  private @Nullable List<Shape> lineage;

  /** Describes a class whose supertypes are found through {@code loader}. */
  public Candidate(Shape shape, @Nullable ClassLoader loader, ClassFiles files) {
    this.shape = shape;
    this.loader = loader;
    this.files = files;
  }

  /** Returns whether classes of that loader are the JDK's own. */
  public static boolean isJdk(@Nullable ClassLoader loader) {
    return loader == null || loader == Candidate.class.getClassLoader().getParent();
  }

  public boolean isJdk() {
    return isJdk(loader);
  }

  public @Nullable ClassLoader loader() {
    return loader;
  }

  public String name() {
    return shape.name();
  }

  public Shape shape() {
    return shape;
  }

  /** Returns another class as this one's loader sees it. */
  public Candidate neighbour(String name) {
    return new Candidate(files.find(loader, name), loader, files);
  }

  /** Answers a question about neighbours, which is worked out once for all classes of a loader. */
  public boolean conclude(String question, BooleanSupplier answer) {
    // Not computeIfAbsent: reading a file can load a class, which asks the same.
    Map<String, Boolean> conclusions = files.conclusionsOf(loader);
    Boolean known = conclusions.get(question);
    if (known == null) {
      known = answer.getAsBoolean();
      conclusions.put(question, known);
    }
    return known;
  }

  /** Returns this class and its supertypes, nearest first. It reads files: ask it last. */
  public List<Shape> lineage() {
    if (lineage == null) {
      List<Shape> found = new ArrayList<>();
      Set<String> names = new HashSet<>();
      found.add(shape);
      for (int i = 0; i < found.size(); i++) {
        for (String parent : found.get(i).parents()) {
          if (names.add(parent)) {
            found.add(files.find(loader, parent));
          }
        }
      }
      lineage = found;
    }
    return lineage;
  }

  /** Returns whether the name of this class or of a supertype ends so. */
  public boolean descendsFrom(String nameEnding) {
    for (Shape type : lineage()) {
      if (type.name().endsWith(nameEnding)) {
        return true;
      }
    }
    return false;
  }
}
