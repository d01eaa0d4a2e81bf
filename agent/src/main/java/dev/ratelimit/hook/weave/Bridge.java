package dev.ratelimit.hook.weave;

import dev.ratelimit.boot.AgentClassLoader;
import dev.ratelimit.hook.Modules;
import dev.ratelimit.hook.Site;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The agent's side of {@code java.lang.RateLimitBridge}. */
public final class Bridge {
  private static final String NAME = "java.lang.RateLimitBridge";

  private final Map<Site, Integer> numbers = new ConcurrentHashMap<>();

  private Bridge() {}

  /** Defines the bridge class, unless an earlier agent has. */
  public static Bridge open(AgentClassLoader loader, Modules modules)
      throws ReflectiveOperationException {
    try {
      Class.forName(NAME, false, null);
    } catch (ClassNotFoundException first) {
      if (Modules.exist()) {
        modules.open(Object.class);
        defineThroughLookup(loader.classFile(NAME));
      } else {
        defineThroughUnsafe(loader.classFile(NAME));
      }
    }
    return new Bridge();
  }

  /** Makes this the JVM's one agent, or returns the rules file of the one that it has. */
  public @Nullable String claim(String rulesFile) {
    return RateLimitBridge.OWNER.compareAndSet(null, rulesFile)
        ? null
        : RateLimitBridge.OWNER.get();
  }

  /** Lets go of every site, and makes room for another agent. */
  public void close() {
    RateLimitBridge.clear();
    RateLimitBridge.OWNER.set(null);
  }

  /** Equal sites share a number, so that redeploying an application does not grow the bridge. */
  int numberOf(Site site) {
    return numbers.computeIfAbsent(site, unnumbered -> RateLimitBridge.register(unnumbered));
  }

  /** Lets go of the chosen sites, and so of their rules' counts and keys. */
  void retire(Predicate<Site> chosen) {
    numbers.forEach(
        (site, number) -> {
          if (chosen.test(site) && numbers.remove(site, number)) {
            RateLimitBridge.retire(number);
          }
        });
  }

  private static void defineThroughLookup(byte[] classFile) throws ReflectiveOperationException {
    Object lookup =
        MethodHandles.class
            .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
            .invoke(null, Object.class, MethodHandles.lookup());
    MethodHandles.Lookup.class.getMethod("defineClass", byte[].class).invoke(lookup, classFile);
  }

  private static void defineThroughUnsafe(byte[] classFile) throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    unsafe
        .getMethod(
            "defineClass",
            String.class,
            byte[].class,
            int.class,
            int.class,
            ClassLoader.class,
            ProtectionDomain.class)
        .invoke(instance.get(null), NAME, classFile, 0, classFile.length, null, null);
  }
}
