package dev.ratelimit.hook.weave;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.hook.Member;
import dev.ratelimit.hook.Shape;
import dev.ratelimit.hook.Site;
import dev.ratelimit.log.Faults;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** Loads classes with advice around every method. It stands in for the bridge too. */
public final class WovenClasses extends ClassLoader {
  static final Site BARE = site(false);
  static final Site FULL = site(true);

  /** What the sites do, by their place in the list. */
  static List<BiFunction<Object, Object[], Object>> entries = List.of();

  UnaryOperator<ClassVisitor> laterAgent = UnaryOperator.identity();
  private final Function<String, byte[]> files;
  private final List<Site> sites;

  /** Classes for which {@code files} has null come from the tests' own loader, unchanged. */
  WovenClasses(Function<String, byte[]> files, Site... sites) {
    super(WovenClasses.class.getClassLoader());
    this.files = files;
    this.sites = List.of(sites);
  }

  public static BiFunction<Object, Object[], Object> site(int number) {
    return entries.get(number);
  }

  private static Site site(boolean needsValues) {
    return new Site(new Faults(line -> {}), "testing") {
      @Override
      protected Object enter(Caller caller, Object self, Object[] arguments) {
        throw new AssertionError("advice finds the entries in its place");
      }

      @Override
      public boolean needsValues() {
        return needsValues;
      }
    };
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    byte[] file = loaded == null ? files.apply(name) : null;
    if (file == null) {
      return super.loadClass(name, resolve);
    }
    byte[] woven = weave(file);
    return defineClass(name, woven, 0, woven.length);
  }

  private byte[] weave(byte[] file) {
    Set<String> hookable =
        new Shape(file)
            .methods().stream()
                .filter(Member::isHookable)
                .map(method -> method.name() + method.descriptor())
                .collect(Collectors.toSet());
    byte[] woven =
        Weaver.weave(
            file,
            (name, descriptor) -> hookable.contains(name + descriptor) ? sites : List.of(),
            sites::indexOf);
    ClassWriter writer = new ClassWriter(0);
    String standIn = Type.getInternalName(WovenClasses.class);
    SimpleRemapper names = new SimpleRemapper(Opcodes.ASM9, "java/lang/RateLimitBridge", standIn);
    new ClassReader(woven)
        .accept(new ClassRemapper(laterAgent.apply(writer), names), ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }
}
