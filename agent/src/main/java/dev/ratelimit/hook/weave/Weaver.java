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
import org.objectweb.asm.tree.MethodNode;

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
    MethodVisitor output = super.visitMethod(access, name, descriptor, signature, exceptions);
    List<Site> outermostFirst = sites.apply(name, descriptor);
    if (outermostFirst.isEmpty()) {
      return output;
    }
    return new MethodNode(Opcodes.ASM9, access, name, descriptor, signature, exceptions) {
      @Override
      public void visitEnd() {
        for (int i = outermostFirst.size() - 1; i >= 0; i--) {
          Site site = outermostFirst.get(i);
          new Advice(owner, version, this, site.needsValues()).wrap(numbers.applyAsInt(site));
        }
        accept(output);
      }
    };
  }
}
