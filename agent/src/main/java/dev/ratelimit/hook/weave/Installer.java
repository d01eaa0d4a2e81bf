package dev.ratelimit.hook.weave;

import dev.ratelimit.gate.Gate;
import dev.ratelimit.gate.Limiter;
import dev.ratelimit.hook.ClassFiles;
import dev.ratelimit.hook.Hook;
import dev.ratelimit.hook.Lineage;
import dev.ratelimit.hook.Shape;
import dev.ratelimit.kind.method.MethodMatch;
import dev.ratelimit.kind.method.Signature;
import dev.ratelimit.log.Faults;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Puts the hooks that rules need into classes, both loaded and yet to load. */
public final class Installer {
  private final Instrumentation instrumentation;
  private final Bridge bridge;
  private final Transformer transformer;
  private final Bystanders bystanders = new Bystanders();
  private final Examined examined = new Examined();
  private final Gate gate;
  private final Faults faults;
  private final List<Hook> all = new ArrayList<>();
  private volatile List<Hook> needed = Collections.emptyList();
  private boolean registered;

  /** Makes an installer that has no hooks yet. */
  public Installer(Instrumentation instrumentation, Bridge bridge, Gate gate, Faults faults) {
    this.instrumentation = instrumentation;
    this.bridge = bridge;
    this.gate = gate;
    this.transformer = new Transformer(bridge, bystanders, faults);
    this.faults = faults;
  }

  public synchronized void add(Hook hook) {
    all.add(hook);
  }

  /** Brings the hooks into line with the rules at work. */
  public synchronized void update() {
    List<Hook> hooks = new ArrayList<>(all);
    hooks.removeIf(hook -> !hook.isNeeded());
    install(hooks);
  }

  /** Catches the classes that were in the middle of loading during the last update. */
  public synchronized void recheck() {
    if (!needed.isEmpty()) {
      retransform(outOfDateClasses());
    }
  }

  private void install(List<Hook> hooks) {
    List<Hook> before = needed;
    for (Hook hook : hooks) {
      if (!before.contains(hook)) {
        hook.start();
      }
    }
    needed = hooks;
    weaveIn(hooks);
    for (Hook hook : before) {
      if (!hooks.contains(hook)) {
        hook.stop();
      }
    }
  }

  private void weaveIn(List<Hook> hooks) {
    List<Signature> signatures = signaturesAtWork();
    bystanders.follow(signatures);
    examined.follow(hooks, signatures);
    transformer.use(hooks, signatures);
    if (hooks.isEmpty() && !registered) {
      return;
    }
    if (!registered) {
      instrumentation.addTransformer(transformer, true);
      registered = true;
    }
    retransform(outOfDateClasses());
  }

  private List<Signature> signaturesAtWork() {
    List<Signature> signatures = new ArrayList<>();
    for (Limiter limiter : gate.limitersAndObservers()) {
      signatures.addAll(MethodMatch.signaturesOf(limiter.rule()));
    }
    return signatures;
  }

  /** Takes out every hook. */
  public synchronized void close() {
    install(Collections.emptyList());
    instrumentation.removeTransformer(transformer);
  }

  /** Returns the methods that are hooked for a rule, sorted. */
  public List<String> hookedFor(Limiter limiter) {
    return transformer.ledger.hookedFor(limiter);
  }

  /** Hooks again the loaded classes that have these names. */
  public synchronized void revisit(Set<String> names) {
    List<Class<?>> classes = new ArrayList<>();
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (names.contains(loaded.getName()) && isChangeable(loaded)) {
        classes.add(loaded);
      }
    }
    retransform(classes);
  }

  /** Lets the hooks do their housekeeping, and frees what removed rules have left. */
  public void tidy() {
    needed.forEach(Hook::tidy);
    bridge.retire(site -> site.isObsolete() && !transformer.ledger.isWoven(site));
  }

  private List<Class<?>> outOfDateClasses() {
    Set<Class<?>> concerned = new LinkedHashSet<>();
    boolean anyHooked = !transformer.ledger.isEmpty();
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (!Transformer.isOurs(loaded.getClassLoader())
          && ((anyHooked && isHooked(loaded)) || isConcerned(loaded))) {
        Lineage.addAfterItsSupertypes(loaded, concerned);
      }
    }
    // Subclasses tell the hooks which inherited methods count, so they are planned first.
    List<Class<?>> classes = new ArrayList<>(concerned);
    Collections.reverse(classes);
    classes.removeIf(type -> !isChangeable(type) || !isOutOfDate(type));
    return classes;
  }

  private boolean isHooked(Class<?> loaded) {
    return !transformer.ledger.planOf(loaded).isEmpty();
  }

  private boolean isConcerned(Class<?> loaded) {
    if (bystanders.include(loaded.getClassLoader(), loaded.getName())
        || examined.contains(loaded)
        || !isChangeable(loaded)) {
      return false;
    }
    Set<String> lineage = Lineage.namesOf(loaded);
    return needed.stream().anyMatch(hook -> hook.mayConcern(loaded, lineage));
  }

  /** Retransforming discards compiled code, so it is spared classes whose files show no need. */
  private boolean isOutOfDate(Class<?> type) {
    Shape shape = ClassFiles.read(type.getClassLoader(), type.getName());
    Plan plan = shape == null ? null : transformer.plan(shape, type.getClassLoader());
    if (plan == null || plan.isEmpty()) {
      examined.add(type);
    }
    return plan == null || !plan.equals(transformer.ledger.planOf(type));
  }

  private boolean isChangeable(Class<?> type) {
    return !type.isArray()
        && type.getName().indexOf('/') < 0 // Lambdas crash some builds of Java 8.
        && !Transformer.isOurs(type.getClassLoader())
        && instrumentation.isModifiableClass(type);
  }

  private void retransform(List<Class<?>> classes) {
    if (classes.isEmpty()) {
      return;
    }
    try {
      instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError fault) {
      if (classes.size() == 1) {
        Class<?> type = classes.get(0);
        transformer.ledger.record(type.getClassLoader(), type.getName(), Plan.NONE);
        faults.report("hooking " + type.getName(), fault);
      } else {
        classes.forEach(type -> retransform(Collections.singletonList(type)));
      }
    }
  }
}
