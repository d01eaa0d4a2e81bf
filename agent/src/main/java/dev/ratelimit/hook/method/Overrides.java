package dev.ratelimit.hook.method;

import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Shape;
import dev.ratelimit.kind.method.Signature;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether a signature names a method, or one that it overrides or implements. */
final class Overrides {
  /** Limiting these would break collections and logging, so a wildcard never means them. */
  private static final List<String> OF_EVERY_OBJECT =
      Arrays.asList("equals", "hashCode", "toString", "clone", "finalize");

  private Overrides() {}

  /** The cheap test, which most methods fail. */
  static boolean mayName(Signature signature, Member method) {
    return mayName(signature, method.name());
  }

  private static boolean mayName(Signature signature, String method) {
    return signature.matchesName(method)
        && (signature.annotation() != null
            || !signature.hasWildcardName()
            || !OF_EVERY_OBJECT.contains(method));
  }

  static boolean mayNameSome(Signature signature, Shape type) {
    if (!signature.hasWildcardName()) {
      return type.methodNames().contains(signature.methodPattern());
    }
    for (String method : type.methodNames()) {
      if (mayName(signature, method)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns the type by which the signature names a method that instances of {@code type} run, or
   * null. Of several it is the most distant, on which a proxy and its target agree.
   */
  static @Nullable String namedType(Signature signature, Candidate type, Member method) {
    String named = null;
    for (Shape ancestor : type.lineage()) {
      if (signature.matchesClass(ancestor.name()) && has(signature, type, ancestor, method)) {
        named = ancestor.name();
      }
    }
    return named;
  }

  private static boolean has(Signature signature, Candidate type, Shape ancestor, Member method) {
    if (signature.annotation() != null) {
      Member declared = declaration(ancestor, type, method);
      return declared != null
          && declared.annotations().stream().anyMatch(signature::matchesAnnotation);
    }
    if (ancestor.isMissing()) {
      // An OSGi bundle cannot see the supertypes of what it imports, so the name has to do.
      return !signature.hasWildcardName()
          && method.isOverridable()
          && erasures(type, method).stream().anyMatch(signature::matchesParameters);
    }
    List<Shape> sources =
        ancestor == type.shape() ? type.lineage() : type.neighbour(ancestor.name()).lineage();
    for (Shape source : sources) {
      // "All methods of my class" does not mean those that it only inherits from the JDK.
      boolean counts = source == sources.get(0) || !signature.hasWildcardName() || !isJdk(source);
      Member declared = counts ? declaration(source, type, method) : null;
      if (declared != null
          && (signature.matchesParameters(declared.parameters())
              || signature.matchesParameters(method.parameters()))) {
        return true;
      }
    }
    return false;
  }

  static boolean isJdk(Shape type) {
    return type.name().startsWith("java.");
  }

  /** Returns the method of {@code source} that {@code method} is or overrides. */
  private static @Nullable Member declaration(Shape source, Candidate type, Member method) {
    for (Member declared : source.methods()) {
      if (declared == method) {
        return declared;
      }
      if (declared.name().equals(method.name())
          && declared.isWritten()
          && declared.isOverridable()
          && method.isOverridable()
          && erasures(type, method).contains(declared.parameters())) {
        return declared;
      }
    }
    return null;
  }

  /** Returns the method's parameters, and those of the generic methods that are bridged to it. */
  private static Set<List<String>> erasures(Candidate type, Member method) {
    Set<List<String>> erasures = new HashSet<>();
    erasures.add(method.parameters());
    for (Shape ancestor : type.lineage()) {
      for (Member bridge : ancestor.methodsWithBridges()) {
        if (bridge.name().equals(method.name()) && erasures.contains(bridge.bridgedParameters())) {
          erasures.add(bridge.parameters());
        }
      }
    }
    return erasures;
  }
}
