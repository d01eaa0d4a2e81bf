package dev.ratelimit.hook.weave;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LocalVariableAnnotationNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The local variables of a method under advice: its receiver and arguments, two of the advice, and
 * then its own, which begin with copies of the first. The method may overwrite those copies, while
 * an agent that comes after ours expects the originals at every exit.
 */
final class Locals {
  final int answer;

  /** Holds the values, and later the result, which may fill two slots. */
  final int spare;

  private final int own;
  private final List<Type> passed = new ArrayList<>();

  Locals(String owner, MethodNode method) {
    if ((method.access & Opcodes.ACC_STATIC) == 0) {
      passed.add(Type.getObjectType(owner));
    }
    Collections.addAll(passed, Type.getArgumentTypes(method.desc));
    int slots = 0;
    for (Type type : passed) {
      slots += type.getSize();
    }
    this.answer = slots;
    this.spare = answer + 1;
    this.own = spare + 2;
  }

  void makeRoomIn(MethodNode method) {
    for (AbstractInsnNode step : method.instructions) {
      if (step instanceof VarInsnNode) {
        ((VarInsnNode) step).var += own;
      } else if (step instanceof IincInsnNode) {
        ((IincInsnNode) step).var += own;
      } else if (step instanceof FrameNode) {
        List<Object> frame = frameWith(Type.VOID_TYPE);
        Collections.addAll(frame, Opcodes.TOP, Opcodes.TOP);
        frame.addAll(((FrameNode) step).local);
        ((FrameNode) step).local = frame;
      }
    }
    for (LocalVariableNode variable : method.localVariables) {
      variable.index += own;
    }
    move(method.visibleLocalVariableAnnotations);
    move(method.invisibleLocalVariableAnnotations);
    method.maxLocals += own;
  }

  private void move(@Nullable List<LocalVariableAnnotationNode> annotations) {
    if (annotations != null) {
      annotations.forEach(annotation -> annotation.index.replaceAll(index -> index + own));
    }
  }

  void writeCopying(MethodNode draft) {
    int slot = 0;
    for (Type type : passed) {
      draft.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
      draft.visitVarInsn(type.getOpcode(Opcodes.ISTORE), own + slot);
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
