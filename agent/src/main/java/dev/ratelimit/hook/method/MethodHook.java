package dev.ratelimit.hook.method;

import dev.ratelimit.gate.Limiter;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.Hook;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Selection;
import dev.ratelimit.hook.Site;
import dev.ratelimit.hook.Toolkit;
import dev.ratelimit.kind.method.MethodMatch;
import dev.ratelimit.kind.method.Signature;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Limits the methods that rules name. They are matched once, when their class is hooked. */
public final class MethodHook implements Hook {
  private final Toolkit kit;
  private final Log log;
  private final Selection rules;
  private final Stages stages;
  private final Heirs heirs = new Heirs();
  private final Consumer<Set<String>> revisit;

  /**
   * Makes the hook.
   *
   * @param revisit has the loaded classes of these names hooked again, soon and on another thread
   */
  public MethodHook(Toolkit kit, Log log, Consumer<Set<String>> revisit) {
    this.kit = kit;
    this.log = log;
    this.stages = new Stages(kit);
    this.rules = kit.select(rule -> rule.match() instanceof MethodMatch);
    this.revisit = revisit;
  }

  @Override
  public boolean serves(Rule rule) {
    return rule.match() instanceof MethodMatch;
  }

  @Override
  public boolean isNeeded() {
    return !rules.isEmpty();
  }

  @Override
  public boolean mayConcern(Class<?> loaded, Set<String> lineage) {
    boolean jdk = Candidate.isJdk(loaded.getClassLoader());
    for (Limiter limiter : rules.limiters()) {
      for (Signature signature : MethodMatch.signaturesOf(limiter.rule())) {
        if ((!jdk || signature.mayNameJdk())
            && lineage.stream().anyMatch(signature::matchesClass)) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public boolean meet(Candidate type) {
    boolean mayHaveSites = false;
    for (Limiter limiter : rules.limiters()) {
      for (Signature signature : MethodMatch.signaturesOf(limiter.rule())) {
        if (isOpenTo(signature, type)) {
          boolean hasTheName = Overrides.mayNameSome(signature, type.shape());
          mayHaveSites |= hasTheName;
          learnOfHeirs(signature, type, hasTheName);
        }
      }
    }
    Set<String> changed = heirs.takeClassesToRevisit();
    changed.remove(type.name());
    if (!changed.isEmpty()) {
      revisit.accept(changed);
    }
    return mayHaveSites;
  }

  private void learnOfHeirs(Signature signature, Candidate type, boolean hasTheName) {
    if (signature.annotation() == null) {
      heirs.learn(signature, type);
      // A superclass tends to load first, so ask about its heir before that has loaded.
      String named = signature.exactClass();
      if (named != null && hasTheName) {
        heirs.learn(signature, type.neighbour(named));
      }
    }
  }

  @Override
  public @Nullable Site siteFor(Candidate type, Member method) {
    List<Target> targets = new ArrayList<>(0);
    for (Limiter limiter : rules.limiters()) {
      Target target = targetOf(limiter, type, method);
      if (target != null) {
        targets.add(target);
      }
    }
    if (targets.isEmpty()) {
      return null;
    }
    boolean substitutes =
        targets.stream().anyMatch(t -> t.limiter.rule().policies().answer != null);
    Substitute substitute = substitutes ? new Substitute(kit.mirror, log, type, method) : null;
    return new MethodSite(kit, targets, method.returnType(), substitute, stages);
  }

  @Override
  public void tidy() {
    stages.tidy();
  }

  private @Nullable Target targetOf(Limiter limiter, Candidate type, Member method) {
    Set<String> inheritedBy = Collections.emptySet();
    for (Signature signature : MethodMatch.signaturesOf(limiter.rule())) {
      if (Overrides.mayName(signature, method) && isOpenTo(signature, type)) {
        String named = Overrides.namedType(signature, type, method);
        if (named != null) {
          return new Target(limiter, named + "." + method.name(), Collections.emptySet());
        }
        Set<String> more = heirs.of(signature, type, method);
        more.addAll(inheritedBy);
        inheritedBy = more;
      }
    }
    if (inheritedBy.isEmpty()) {
      return null;
    }
    String named = inheritedBy.size() == 1 ? inheritedBy.iterator().next() : type.name();
    return new Target(limiter, named + "." + method.name(), inheritedBy);
  }

  static boolean isOpenTo(Signature signature, Candidate type) {
    return !type.isJdk() || (signature.mayNameJdk() && !Signature.isOffLimits(type.name()));
  }
}
