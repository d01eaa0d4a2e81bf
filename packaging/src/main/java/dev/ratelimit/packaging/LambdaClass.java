package dev.ratelimit.packaging;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The class of one lambda. As in the JVM's own, one that captures nothing has one instance. */
final class LambdaClass {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final String INSTANCE = "INSTANCE";
  private static final String FACTORY = "of";

  final String name;
  private final Type self;
  private final InvokeDynamicInsnNode site;
  private final Target target;
  private final Type implemented;
  private final Type[] captured;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);

  LambdaClass(String name, InvokeDynamicInsnNode site, Target target) {
    this.name = name;
    this.self = Type.getObjectType(name);
    this.site = site;
    this.target = target;
    this.implemented = Type.getReturnType(site.desc);
    this.captured = Type.getArgumentTypes(site.desc);
  }

  /** Returns the instruction that takes the place of the {@code invokedynamic}. */
  AbstractInsnNode creation() {
    return captured.length == 0
        ? new FieldInsnNode(Opcodes.GETSTATIC, name, INSTANCE, implemented.getDescriptor())
        : new MethodInsnNode(Opcodes.INVOKESTATIC, name, FACTORY, site.desc);
  }

  byte[] write(int version) {
    String[] interfaces = {implemented.getInternalName()};
    int access = ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC;
    writer.visit(version, access, name, null, OBJECT.getInternalName(), interfaces);
    writeCreation(writeConstructor());
    writeCall();
    return writer.toByteArray();
  }

  private Method writeConstructor() {
    Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
    GeneratorAdapter code = begin(ACC_PRIVATE, constructor);
    code.loadThis();
    code.invokeConstructor(OBJECT, new Method("<init>", "()V"));
    for (int i = 0; i < captured.length; i++) {
      writer.visitField(ACC_PRIVATE | ACC_FINAL, field(i), captured[i].getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(i);
      code.putField(self, field(i), captured[i]);
    }
    end(code);
    return constructor;
  }

  private void writeCreation(Method constructor) {
    boolean single = captured.length == 0;
    GeneratorAdapter code =
        begin(ACC_STATIC, single ? new Method("<clinit>", "()V") : new Method(FACTORY, site.desc));
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
    if (single) {
      writer.visitField(ACC_STATIC | ACC_FINAL, INSTANCE, implemented.getDescriptor(), null, null);
      code.putStatic(self, INSTANCE, implemented);
    }
    end(code);
  }

  private void writeCall() {
    Type erased = (Type) site.bsmArgs[0];
    Type exact = (Type) site.bsmArgs[2];
    GeneratorAdapter code = begin(ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
    target.call(
        code,
        () -> {
          for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(self, field(i), captured[i]);
          }
          for (int i = 0; i < erased.getArgumentCount(); i++) {
            code.loadArg(i);
            convert(code, erased.getArgumentTypes()[i], exact.getArgumentTypes()[i]);
            convert(code, exact.getArgumentTypes()[i], target.parameters()[captured.length + i]);
          }
        });
    // A result that is not wanted may stay on the stack.
    if (!erased.getReturnType().equals(Type.VOID_TYPE)) {
      convert(code, target.result(), erased.getReturnType());
    }
    end(code);
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    if (isPrimitive(from) && isPrimitive(to)) {
      code.cast(from, to);
    } else if (isPrimitive(from)) {
      code.valueOf(from);
    } else if (from.equals(Type.getType(Character.class)) && isPrimitive(to)) {
      // It is the one box that can be widened and is no Number.
      code.unbox(Type.CHAR_TYPE);
      code.cast(Type.CHAR_TYPE, to);
    } else if (!from.equals(to)) {
      code.unbox(to);
    }
  }

  private static boolean isPrimitive(Type type) {
    return type.getSort() < Type.ARRAY;
  }

  private static String field(int index) {
    return "captured" + index;
  }

  private GeneratorAdapter begin(int access, Method method) {
    return new GeneratorAdapter(access, method, null, null, writer);
  }

  private static void end(GeneratorAdapter code) {
    code.returnValue();
    code.endMethod();
  }
}
