package dev.ratelimit.hook;

import dev.ratelimit.rule.Rule;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows where one library makes the calls of one kind. */
public interface Hook {
  /** Returns whether the rule is of this hook's kind. */
  boolean serves(Rule rule);

  /** Returns whether the hook has work, as it has while some rule is of its kind. */
  boolean isNeeded();

  /** Is called before a hook that has become needed is shown any class. */
  default void start() {}

  /** Is called once the sites of a hook that is no longer needed have been taken out. */
  default void stop() {}

  /**
   * Returns whether a class that is already loaded, or a supertype, may have methods to hook.
   *
   * @param lineage the binary names of the class and all its supertypes
   */
  boolean mayConcern(Class<?> loaded, Set<String> lineage);

  /**
   * Is told of each class that the JVM loads, and returns whether to ask about its methods. It
   * looks at names first, and must load no class of the application.
   */
  boolean meet(Candidate type);

  /** Returns what to run around a method that has code, or null. It too must load no class. */
  @Nullable Site siteFor(Candidate type, Member method);

  /** Does housekeeping, about once a second. */
  default void tidy() {}
}
