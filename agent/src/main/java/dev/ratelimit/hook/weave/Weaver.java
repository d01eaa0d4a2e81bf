package dev.ratelimit.hook.weave;

import dev.ratelimit.hook.Shape;
import dev.ratelimit.hook.Site;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Puts {@link Advice} around the methods that have sites, and copies the others unread. It adds no
 * member, so a class can be hooked and unhooked after it has loaded.
 */
final class Weaver extends ClassVisitor {
  private final BiFunction<String, String, List<Site>> sites;
  private final ToIntFunction<Site> numbers;
  private final String owner;
  private final int version;

  private Weaver(
      ClassWriter writer,
      ClassReader reader,
      BiFunction<String, String, List<Site>> sites,
      ToIntFunction<Site> numbers) {
    super(Opcodes.ASM9, writer);
    this.sites = sites;
    this.numbers = numbers;
    this.owner = reader.getClassName();
    this.version = reader.readUnsignedShort(6);
  }

  /** Returns the class file with advice, given the sites of each method, outermost first. */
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
    MethodVisitor output = super.visitMethod(access, name, descriptor, signature, exceptions);
    for (Site site : sites.apply(name, descriptor)) {
      Header method = new Header(owner, version, access, name, descriptor);
      output = Advice.around(method, numbers.applyAsInt(site), site.needsValues(), output);
    }
    return output;
  }
}
