package dev.ratelimit.packaging;

import static dev.ratelimit.packaging.Form.OBJECT;
import static dev.ratelimit.packaging.Form.isPrimitive;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The class of some lambdas of one form, whose instances know which they are by a number. As in the
 * JVM's own, a lambda that captures nothing has one instance.
 */
final class LambdaClass {
  private static final String NUMBER = "number";

  private record Lambda(InvokeDynamicInsnNode site, Target target) {}

  final String name;
  private final Type self;
  private final Form form;
  private final List<Lambda> lambdas = new ArrayList<>();
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);

  LambdaClass(String name, Form form) {
    this.name = name;
    this.self = Type.getObjectType(name);
    this.form = form;
  }

  /** Returns the instruction that takes the place of the {@code invokedynamic}. */
  AbstractInsnNode add(InvokeDynamicInsnNode site, Target target) {
    String member = lambda(lambdas.size());
    lambdas.add(new Lambda(site, target));
    return form.captured().isEmpty()
        ? new FieldInsnNode(Opcodes.GETSTATIC, name, member, form.implemented().getDescriptor())
        : new MethodInsnNode(Opcodes.INVOKESTATIC, name, member, site.desc);
  }

  byte[] write(int version) {
    String[] interfaces = {form.implemented().getInternalName()};
    int access = ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC;
    writer.visit(version, access, name, null, OBJECT.getInternalName(), interfaces);
    Method constructor = writeConstructor();
    if (form.captured().isEmpty()) {
      writeInstances(constructor);
    } else {
      writeFactories(constructor);
    }
    writeCalls();
    return writer.toByteArray();
  }

  private Method writeConstructor() {
    List<Type> fields = new ArrayList<>(form.captured());
    fields.add(Type.INT_TYPE);
    Method constructor = new Method("<init>", Type.VOID_TYPE, fields.toArray(new Type[0]));
    GeneratorAdapter code = begin(ACC_PRIVATE, constructor);
    code.loadThis();
    code.invokeConstructor(OBJECT, new Method("<init>", "()V"));
    for (int i = 0; i < fields.size(); i++) {
      String field = i < form.captured().size() ? captured(i) : NUMBER;
      writer.visitField(ACC_PRIVATE | ACC_FINAL, field, fields.get(i).getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(i);
      code.putField(self, field, fields.get(i));
    }
    end(code);
    return constructor;
  }

  private void writeInstances(Method constructor) {
    GeneratorAdapter code = begin(ACC_STATIC, new Method("<clinit>", "()V"));
    for (int number = 0; number < lambdas.size(); number++) {
      String type = form.implemented().getDescriptor();
      writer.visitField(ACC_STATIC | ACC_FINAL, lambda(number), type, null, null);
      create(code, constructor, number);
      code.putStatic(self, lambda(number), form.implemented());
    }
    end(code);
  }

  private void writeFactories(Method constructor) {
    for (int number = 0; number < lambdas.size(); number++) {
      GeneratorAdapter code =
          begin(ACC_STATIC, new Method(lambda(number), lambdas.get(number).site.desc));
      create(code, constructor, number);
      end(code);
    }
  }

  private void create(GeneratorAdapter code, Method constructor, int number) {
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.push(number);
    code.invokeConstructor(self, constructor);
  }

  private void writeCalls() {
    GeneratorAdapter code = begin(ACC_PUBLIC, form.method());
    Label[] calls = Stream.generate(Label::new).limit(lambdas.size()).toArray(Label[]::new);
    if (calls.length > 1) {
      code.loadThis();
      code.getField(self, NUMBER, Type.INT_TYPE);
      code.visitTableSwitchInsn(0, calls.length - 1, calls[0], calls);
    }
    for (int number = 0; number < calls.length; number++) {
      code.mark(calls[number]);
      writeCall(code, lambdas.get(number));
      code.returnValue();
    }
    code.endMethod();
  }

  private void writeCall(GeneratorAdapter code, Lambda lambda) {
    List<Type> captured = form.captured();
    Type[] erased = form.method().getArgumentTypes();
    Type[] exact = ((Type) lambda.site.bsmArgs[2]).getArgumentTypes();
    Type[] wanted = lambda.target.parameters();
    lambda.target.call(
        code,
        () -> {
          for (int i = 0; i < captured.size(); i++) {
            code.loadThis();
            code.getField(self, captured(i), captured.get(i));
            convert(code, captured.get(i), wanted[i]);
          }
          for (int i = 0; i < erased.length; i++) {
            code.loadArg(i);
            convert(code, erased[i], exact[i]);
            convert(code, exact[i], wanted[captured.size() + i]);
          }
        });
    // A result that is not wanted may stay on the stack.
    if (!form.method().getReturnType().equals(Type.VOID_TYPE)) {
      convert(code, lambda.target.result(), form.method().getReturnType());
    }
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

  private static String captured(int index) {
    return "captured" + index;
  }

  private static String lambda(int number) {
    return "lambda" + number;
  }

  private GeneratorAdapter begin(int access, Method method) {
    return new GeneratorAdapter(access, method, null, null, writer);
  }

  private static void end(GeneratorAdapter code) {
    code.returnValue();
    code.endMethod();
  }
}
