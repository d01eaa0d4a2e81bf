package dev.ratelimit.hook;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The supertypes of classes that are loaded. Finding them loads nothing. */
public final class Lineage {
  private Lineage() {}

  /** Returns the class and all its supertypes, the nearest classes first. */
  public static Set<Class<?>> of(Class<?> type) {
    Set<Class<?>> found = new LinkedHashSet<>();
    add(type, found);
    return found;
  }

  /** Returns the binary names of the class and all its supertypes. */
  public static Set<String> namesOf(Class<?> type) {
    Set<String> names = new LinkedHashSet<>();
    for (Class<?> each : of(type)) {
      names.add(each.getName());
    }
    return names;
  }

  /** Returns whether one of the names has one of the endings, as that of a shaded copy has too. */
  public static boolean hasEnding(Set<String> names, String... endings) {
    for (String name : names) {
      if (hasEnding(name, endings)) {
        return true;
      }
    }
    return false;
  }

  public static boolean hasEnding(String name, String... endings) {
    for (String ending : endings) {
      if (name.endsWith(ending)) {
        return true;
      }
    }
    return false;
  }

  /** Adds the class and those of its supertypes that are missing, the most distant first. */
  public static void addAfterItsSupertypes(@Nullable Class<?> type, Set<Class<?>> classes) {
    if (type != null && !classes.contains(type)) {
      addAfterItsSupertypes(type.getSuperclass(), classes);
      for (Class<?> parent : type.getInterfaces()) {
        addAfterItsSupertypes(parent, classes);
      }
      classes.add(type);
    }
  }

  private static void add(@Nullable Class<?> type, Set<Class<?>> found) {
    if (type != null && found.add(type)) {
      add(type.getSuperclass(), found);
      for (Class<?> parent : type.getInterfaces()) {
        add(parent, found);
      }
    }
  }
}
