package dev.ratelimit.hook.servlet;

import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Member;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where one kind of server first has a request on a thread that may wait, before any login. */
interface Container {
  /** Returns whether a class with these supertypes may have an entry or a rewriter. */
  boolean mayConcern(Set<String> lineage);

  /** Returns the names that its entries and rewriters have. */
  List<String> methodNames();

  boolean isEntry(Candidate type, Member method);

  /** Returns the request of a call to an entry, or null to leave it to filters and servlets. */
  @Nullable Exchange open(Object self, @Nullable Object[] arguments);

  /** Returns whether the method runs before the entry and overwrites the request's host. */
  default boolean isRewriter(Candidate type, Member method) {
    return false;
  }

  /** Notes the host in the request that a rewriter is about to get. */
  default void keepHost(@Nullable Object[] arguments) {}

  /** Returns an argument that the server never leaves null. */
  static Object argument(@Nullable Object[] arguments, int index) {
    return Objects.requireNonNull(arguments[index]);
  }
}
