package dev.ratelimit.hook.weave;

import dev.ratelimit.gate.Limiter;
import dev.ratelimit.hook.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** What has been woven into which class. An undeployed application's entries go with its loader. */
final class Ledger {
  private final Map<@Nullable ClassLoader, Map<String, Plan>> plans = new WeakHashMap<>();

  synchronized void record(@Nullable ClassLoader loader, String name, Plan plan) {
    if (!plan.isEmpty()) {
      plans.computeIfAbsent(loader, unused -> new HashMap<>()).put(name, plan);
    } else if (plans.containsKey(loader)) {
      plans.get(loader).remove(name);
    }
  }

  synchronized boolean isEmpty() {
    return plans.isEmpty();
  }

  synchronized Plan planOf(Class<?> type) {
    return plans
        .getOrDefault(type.getClassLoader(), Collections.emptyMap())
        .getOrDefault(type.getName(), Plan.NONE);
  }

  boolean isWoven(Site site) {
    return copy().stream()
        .flatMap(classes -> classes.values().stream())
        .anyMatch(plan -> plan.has(site));
  }

  /** Returns the methods that are hooked for a rule, sorted. */
  List<String> hookedFor(Limiter limiter) {
    Set<String> methods = new TreeSet<>();
    for (Map<String, Plan> classes : copy()) {
      classes.forEach(
          (type, plan) -> plan.forMethodsServing(limiter, name -> methods.add(type + "." + name)));
    }
    return new ArrayList<>(methods);
  }

  /** Loading classes wait for the lock, so nothing else is done under it. */
  private synchronized List<Map<String, Plan>> copy() {
    List<Map<String, Plan>> copy = new ArrayList<>();
    for (Map<String, Plan> classes : plans.values()) {
      copy.add(new HashMap<>(classes));
    }
    return copy;
  }
}
