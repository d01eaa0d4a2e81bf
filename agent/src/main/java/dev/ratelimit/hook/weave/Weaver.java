package dev.ratelimit.hook.weave;

import dev.ratelimit.hook.Shape;
import dev.ratelimit.hook.Site;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.auxiliary.AuxiliaryType;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/**
 * Copies advice into methods. It adds no member, so a class can be hooked and unhooked after it has
 * loaded. Byte Buddy, which is slow to start, loads with this class.
 */
final class Weaver extends ClassVisitor {
  private static final Advice BARE = advice(BareAdvice.class);
  private static final Advice FULL = advice(FullAdvice.class);

  private final BiFunction<String, String, List<Site>> sites;
  private final ToIntFunction<Site> numbers;
  private final TypeDescription type;
  private final Implementation.Context context;

  private Weaver(
      ClassWriter writer,
      ClassReader reader,
      BiFunction<String, String, List<Site>> sites,
      ToIntFunction<Site> numbers) {
    super(Opcodes.ASM9, writer);
    this.sites = sites;
    this.numbers = numbers;
    this.type = HookedMethod.named(reader.getClassName().replace('/', '.'));
    ClassFileVersion version = ClassFileVersion.ofMinorMajor(reader.readUnsignedShort(6));
    this.context =
        Implementation.Context.Disabled.Factory.INSTANCE.make(
            type,
            new AuxiliaryType.NamingStrategy.Suffixing("unused"),
            TypeInitializer.None.INSTANCE,
            version,
            version,
            version.isAtLeast(ClassFileVersion.JAVA_V6)
                ? Implementation.Context.FrameGeneration.EXPAND
                : Implementation.Context.FrameGeneration.DISABLED);
  }

  /** Returns the class file with advice, given the sites of a method by name and descriptor. */
  static byte[] weave(
      byte[] classFile, BiFunction<String, String, List<Site>> sites, ToIntFunction<Site> numbers) {
    ClassReader reader = Shape.reader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new Weaver(writer, reader, sites, numbers), ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
    for (Site site : sites.apply(name, descriptor)) {
      HookedMethod method =
          new HookedMethod(type, access, name, descriptor, numbers.applyAsInt(site));
      Advice advice = site.needsValues() ? FULL : BARE;
      code =
          advice.wrap(
              type, method, code, context, TypePool.Empty.INSTANCE, 0, ClassReader.EXPAND_FRAMES);
    }
    return code;
  }

  private static Advice advice(Class<?> template) {
    Advice.OffsetMapping siteNumber =
        (type, method, assigner, arguments, sort) ->
            Advice.OffsetMapping.Target.ForStackManipulation.of(((HookedMethod) method).site);
    return Advice.withCustomMapping().bind(SiteNumber.class, siteNumber).to(template);
  }
}
