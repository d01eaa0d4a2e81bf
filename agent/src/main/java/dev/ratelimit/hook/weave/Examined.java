package dev.ratelimit.hook.weave;

import dev.ratelimit.hook.Hook;
import dev.ratelimit.kind.method.Signature;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * The loaded classes that have been found to need no site. That holds until a hook or a signature
 * is added. An annotation may be in any class, and reading all their files takes seconds.
 */
final class Examined {
  private final Set<Class<?>> classes = Collections.newSetFromMap(new WeakHashMap<>());
  private Set<Object> basis = Collections.emptySet();

  void follow(List<Hook> hooks, List<Signature> signatures) {
    Set<Object> next = new HashSet<>(hooks);
    signatures.forEach(signature -> next.add(signature.toString()));
    if (!basis.containsAll(next)) {
      classes.clear();
    }
    basis = next;
  }

  void add(Class<?> type) {
    classes.add(type);
  }

  boolean contains(Class<?> type) {
    return classes.contains(type);
  }
}
