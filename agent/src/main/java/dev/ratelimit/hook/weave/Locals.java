package dev.ratelimit.hook.weave;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;

/**
 * The local variables of a method under advice: its receiver and arguments, two of the advice, and
 * then its own, which begin with copies of the first. The method may overwrite those copies, while
 * an agent that comes after ours expects the originals at every exit.
 */
final class Locals extends MethodVisitor {
  final int answer;

  /** Holds the values, and later the result, which may fill two slots. */
  final int spare;

  private final int own;
  private final List<Type> passed = new ArrayList<>();

  Locals(Header method, MethodVisitor output) {
    super(Opcodes.ASM9, output);
    if (!method.isStatic()) {
      passed.add(Type.getObjectType(method.owner));
    }
    Collections.addAll(passed, Type.getArgumentTypes(method.descriptor));
    int slots = 0;
    for (Type type : passed) {
      slots += type.getSize();
    }
    this.answer = slots;
    this.spare = answer + 1;
    this.own = spare + 2;
  }

  @Override
  public void visitVarInsn(int opcode, int slot) {
    super.visitVarInsn(opcode, own + slot);
  }

  @Override
  public void visitIincInsn(int slot, int increment) {
    super.visitIincInsn(own + slot, increment);
  }

  @Override
  public void visitFrame(int type, int count, Object[] locals, int depth, Object[] stack) {
    List<Object> frame = frameWith(Type.VOID_TYPE);
    Collections.addAll(frame, Opcodes.TOP, Opcodes.TOP);
    frame.addAll(Arrays.asList(locals).subList(0, count));
    super.visitFrame(type, frame.size(), frame.toArray(), depth, stack);
  }

  @Override
  public void visitLocalVariable(
      String name, String descriptor, @Nullable String signature, Label from, Label to, int slot) {
    super.visitLocalVariable(name, descriptor, signature, from, to, own + slot);
  }

  @Override
  public @Nullable AnnotationVisitor visitLocalVariableAnnotation(
      int reference,
      @Nullable TypePath path,
      Label[] from,
      Label[] to,
      int[] slots,
      String descriptor,
      boolean visible) {
    int[] moved = new int[slots.length];
    Arrays.setAll(moved, i -> own + slots[i]);
    return super.visitLocalVariableAnnotation(
        reference, path, from, to, moved, descriptor, visible);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    super.visitMaxs(maxStack, own + maxLocals);
  }

  void writeCopying(MethodVisitor code) {
    int slot = 0;
    for (Type type : passed) {
      code.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
      code.visitVarInsn(type.getOpcode(Opcodes.ISTORE), own + slot);
      slot += type.getSize();
    }
  }

  /** Returns the locals of a stack map frame outside the method's own code. */
  List<Object> frameWith(Type inSpare) {
    List<Object> frame = new ArrayList<>();
    for (Type type : passed) {
      frame.add(entryFor(type));
    }
    frame.add("java/lang/Object");
    if (inSpare.getSort() != Type.VOID) {
      frame.add(entryFor(inSpare));
    }
    return frame;
  }

  private static Object entryFor(Type type) {
    switch (type.getSort()) {
      case Type.LONG:
        return Opcodes.LONG;
      case Type.FLOAT:
        return Opcodes.FLOAT;
      case Type.DOUBLE:
        return Opcodes.DOUBLE;
      case Type.OBJECT:
      case Type.ARRAY:
        return type.getInternalName();
      default:
        return Opcodes.INTEGER;
    }
  }
}
