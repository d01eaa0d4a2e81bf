package dev.ratelimit.hook.weave;

import dev.ratelimit.gate.Limiter;
import dev.ratelimit.hook.Hook;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sites that one class gets. It refers to no class or loader of the application. */
final class Plan {
  static final Plan NONE = new Plan();

  /** By the name and descriptor of their method. */
  private final Map<String, List<Site>> sites = new HashMap<>();

  private final Map<Site, Hook> hooks = new HashMap<>();

  void add(Member method, Hook hook, Site site) {
    sites.computeIfAbsent(method.name() + method.descriptor(), any -> new ArrayList<>()).add(site);
    hooks.put(site, hook);
  }

  boolean isEmpty() {
    return sites.isEmpty();
  }

  boolean has(Site site) {
    return hooks.containsKey(site);
  }

  List<Site> sitesOf(String name, String descriptor) {
    return sites.getOrDefault(name + descriptor, Collections.emptyList());
  }

  /** Tells the name of each method that is hooked for a rule. */
  void forMethodsServing(Limiter limiter, Consumer<String> action) {
    sites.forEach(
        (method, all) -> {
          for (Site site : all) {
            Hook hook = hooks.get(site);
            if (hook != null && hook.serves(limiter.rule()) && site.serves(limiter)) {
              action.accept(method.substring(0, method.indexOf('(')));
            }
          }
        });
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Plan && sites.equals(((Plan) other).sites);
  }

  @Override
  public int hashCode() {
    return sites.hashCode();
  }
}
