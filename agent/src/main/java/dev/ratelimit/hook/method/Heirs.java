package dev.ratelimit.hook.method;

import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Shape;
import dev.ratelimit.kind.method.Signature;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds methods that a named class has only by inheritance. They are hooked in the class that has
 * their code, for instances of the named class alone. If that class had loaded before its heir was
 * known, it has to be hooked again, which cannot be done while another class is loading.
 */
final class Heirs {
  private final Map<String, Set<String>> namedTypes = new ConcurrentHashMap<>();
  private final Set<String> toRevisit = ConcurrentHashMap.newKeySet();

  /** Notes the inherited methods by which the signature concerns this class. */
  void learn(Signature signature, Candidate heir) {
    if (!mayInherit(signature, heir)
        || heir.lineage().stream().noneMatch(type -> signature.matchesClass(type.name()))) {
      return;
    }
    for (Shape ancestor : heir.lineage()) {
      if (ancestor == heir.shape() || signature.matchesClass(ancestor.name())) {
        continue;
      }
      for (Member method : ancestor.methods()) {
        if (method.isHookable()
            && method.isInherited()
            && Overrides.mayName(signature, method)
            && !(signature.hasWildcardName() && Overrides.isJdk(ancestor))) {
          String named = Overrides.namedType(signature, heir, method);
          if (named != null && note(key(signature, ancestor.name(), method), named)) {
            toRevisit.add(ancestor.name());
          }
        }
      }
    }
  }

  /** Returns the named types whose instances run this method of another class. */
  Set<String> of(Signature signature, Candidate type, Member method) {
    return new TreeSet<>(
        namedTypes.getOrDefault(key(signature, type.name(), method), Collections.emptySet()));
  }

  /** Returns, once, the classes whose heirs have changed. */
  Set<String> takeClassesToRevisit() {
    if (toRevisit.isEmpty()) {
      return Collections.emptySet();
    }
    Set<String> names = new HashSet<>(toRevisit);
    toRevisit.removeAll(names);
    return names;
  }

  /**
   * Spares most classes the reading of their supertypes' files. Below a named class, a method can
   * only come from outside its line if an interface declares it.
   */
  private static boolean mayInherit(Signature signature, Candidate heir) {
    String named = signature.exactClass();
    return named == null
        || signature.matchesClass(heir.name())
        || heir.conclude(
            signature.toString(), () -> mayBeInAnInterface(signature, heir.neighbour(named)));
  }

  private static boolean mayBeInAnInterface(Signature signature, Candidate named) {
    for (Shape type : named.lineage()) {
      if (type.isMissing() || (type.isInterface() && Overrides.mayNameSome(signature, type))) {
        return true;
      }
    }
    return false;
  }

  private boolean note(String key, String named) {
    return namedTypes.computeIfAbsent(key, unused -> ConcurrentHashMap.newKeySet()).add(named);
  }

  private static String key(Signature signature, String owner, Member method) {
    return signature + " " + owner + " " + method.name() + method.descriptor();
  }
}
