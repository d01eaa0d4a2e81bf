package dev.ratelimit.hook.weave;

import dev.ratelimit.boot.AgentClassLoader;
import dev.ratelimit.gate.Caller;
import dev.ratelimit.hook.Candidate;
import dev.ratelimit.hook.ClassFiles;
import dev.ratelimit.hook.Hook;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Privileged;
import dev.ratelimit.hook.Shape;
import dev.ratelimit.hook.Site;
import dev.ratelimit.kind.method.Signature;
import dev.ratelimit.log.Faults;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows each class to the hooks that rules need, and weaves in the sites that they ask for. */
final class Transformer implements ClassFileTransformer {
  final Ledger ledger = new Ledger();
  private final ClassFiles files = new ClassFiles();
  private final Bridge bridge;
  private final Bystanders bystanders;
  private final Faults faults;
  private volatile @Nullable Thread rehearsing;
  private boolean hasRehearsedWeaving;
  private volatile boolean readsAnnotations;
  private volatile List<Hook> hooks = Collections.emptyList();

  Transformer(Bridge bridge, Bystanders bystanders, Faults faults) {
    this.bystanders = bystanders;
    this.bridge = bridge;
    this.faults = faults;
  }

  /**
   * Changes the hooks, after a rehearsal that loads the JDK classes which they work with. If one of
   * those were first needed while it is itself being transformed, it would be broken for good.
   */
  void use(List<Hook> next, List<Signature> signatures) {
    rehearsing = Thread.currentThread();
    try {
      Shape sample = next.isEmpty() ? null : ClassFiles.read(null, "java.io.FileOutputStream");
      if (sample != null) {
        Candidate type = new Candidate(sample, null, files);
        for (Hook hook : next) {
          hook.meet(type);
          addSites(hook, type, new Plan());
        }
      }
      if (bystanders.areNamed() && !hasRehearsedWeaving) {
        weaveASample();
        hasRehearsedWeaving = true;
      }
    } finally {
      rehearsing = null;
    }
    readsAnnotations = signatures.stream().anyMatch(each -> each.annotation() != null);
    hooks = next;
  }

  /** Weaving needs only bystanders, so it has to be rehearsed only where they are not spared. */
  private void weaveASample() {
    String activity = "preparing to hook classes";
    try {
      AgentClassLoader loader = (AgentClassLoader) Transformer.class.getClassLoader();
      Site idle = Site.of(faults, activity, (caller, self, arguments) -> null);
      Weaver.weave(
          loader.classFile(Ledger.class.getName()),
          (name, descriptor) -> Collections.nCopies(name.startsWith("<") ? 0 : 1, idle),
          site -> 0);
    } catch (ClassNotFoundException | RuntimeException | Error fault) {
      faults.report(activity, fault);
    }
  }

  static boolean isOurs(@Nullable ClassLoader loader) {
    return loader == Transformer.class.getClassLoader();
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    if (isOurs(loader) || (redefined == null && isPassedOver(loader, name))) {
      return null;
    }
    Caller caller = Caller.current();
    boolean began = caller.beginOwnWork();
    try {
      return Privileged.run(() -> weave(loader, classFile, redefined != null));
    } catch (Throwable fault) {
      faults.report("hooking " + String.valueOf(name).replace('/', '.'), fault);
      return null;
    } finally {
      if (began) {
        caller.endOwnWork();
      }
    }
  }

  private boolean isPassedOver(@Nullable ClassLoader loader, @Nullable String name) {
    return hooks.isEmpty()
        || rehearsing == Thread.currentThread()
        || (name != null && bystanders.include(loader, name.replace('/', '.')));
  }

  private byte @Nullable [] weave(@Nullable ClassLoader loader, byte[] classFile, boolean again) {
    Shape shape = new Shape(classFile);
    // The JVM remakes a loaded class's file without the annotations that reflection cannot see.
    Shape filed = again && readsAnnotations ? ClassFiles.read(loader, shape.name()) : null;
    if (filed != null) {
      shape.addAnnotationsOf(filed);
    }
    Plan plan = plan(shape, loader);
    byte[] woven = plan.isEmpty() ? null : Weaver.weave(classFile, plan::sitesOf, bridge::numberOf);
    if (woven != null || again) {
      ledger.record(loader, shape.name(), plan);
    }
    return woven;
  }

  Plan plan(Shape shape, @Nullable ClassLoader loader) {
    if (shape.name().startsWith("dev.ratelimit.boot.")
        || shape.name().startsWith("java.lang.RateLimitBridge")) {
      return Plan.NONE;
    }
    Plan plan = new Plan();
    Candidate type = new Candidate(shape, loader, files);
    for (Hook hook : hooks) {
      if (hook.meet(type)) {
        addSites(hook, type, plan);
      }
    }
    return plan;
  }

  private static void addSites(Hook hook, Candidate type, Plan plan) {
    for (Member method : type.shape().methods()) {
      Site site = method.isHookable() ? hook.siteFor(type, method) : null;
      if (site != null) {
        plan.add(method, hook, site);
      }
    }
  }
}
