package dev.ratelimit.hook.weave;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;
import org.openjdk.jcstress.infra.results.L_Result;

/** Advice finds its own site, never null, while the bridge's table grows or is cleared. */
public final class BridgeStress {
  private static final int FULL = 64;

  private BridgeStress() {}

  private static BiFunction<Object, Object, String> siteOf(String answer) {
    return (self, arguments) -> answer;
  }

  /** The bridge is static and in {@code java.lang}, so each run gets a copy under another name. */
  private static final class Copy extends ClassLoader {
    private static final byte[] CLASS_FILE = renamed();

    private final Class<?> bridge = defineClass("Copy", CLASS_FILE, 0, CLASS_FILE.length);
    private final Method register = method("register", BiFunction.class);
    private final Method site = method("site", int.class);
    private final Method clear = method("clear");

    /** Makes a table that has to grow for the next site. */
    Copy() {
      for (int i = 0; i < FULL; i++) {
        register("old");
      }
    }

    int register(String answer) {
      return (int) invoke(register, siteOf(answer));
    }

    @Nullable Object enter(int number) {
      return ((BiFunction<?, ?, ?>) invoke(site, number)).apply(null, null);
    }

    void clear() {
      invoke(clear);
    }

    private Method method(String name, Class<?>... parameters) {
      try {
        return bridge.getMethod(name, parameters);
      } catch (NoSuchMethodException e) {
        throw new LinkageError(name, e);
      }
    }

    private static Object invoke(Method method, Object... arguments) {
      try {
        return method.invoke(null, arguments);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(method.getName(), e);
      }
    }

    private static byte[] renamed() {
      String name = "java/lang/RateLimitBridge";
      try (InputStream in = getSystemResourceAsStream(name + ".class")) {
        ClassWriter writer = new ClassWriter(0);
        SimpleRemapper names = new SimpleRemapper(Opcodes.ASM9, name, "Copy");
        new ClassReader(in).accept(new ClassRemapper(writer, names), 0);
        return writer.toByteArray();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @JCStressTest
  @Outcome(id = "a, b", expect = ACCEPTABLE, desc = "Each got a number of its own.")
  @State
  public static class RegisterAgainstRegister {
    private final Copy bridge = new Copy();
    private int ofA;
    private int ofB;

    @Actor
    public void first() {
      ofA = bridge.register("a");
    }

    @Actor
    public void second() {
      ofB = bridge.register("b");
    }

    @Arbiter
    public void after(LL_Result r) {
      r.r1 = bridge.enter(ofA);
      r.r2 = bridge.enter(ofB);
    }
  }

  @JCStressTest
  @Outcome(
      id = {"old", "null"},
      expect = ACCEPTABLE,
      desc = "The call met its site, or one that does nothing.")
  @State
  public static class EnterAgainstGrowAndClear {
    private final Copy bridge = new Copy();
    private volatile boolean cleared;

    @Actor
    public void enter(L_Result r) {
      do {
        r.r1 = bridge.enter(FULL - 1);
      } while (!cleared);
    }

    @Actor
    public void growAndClear() {
      bridge.register("new");
      bridge.clear();
      cleared = true;
    }
  }
}
