package dev.ratelimit.hook.weave;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;

/**
 * Follows the operand stack through a method. It is unknown, and null, from a jump or a subroutine
 * until the next frame, of which old classes have none.
 */
final class Operands extends AnalyzerAdapter {
  Operands(Header method, MethodVisitor output) {
    super(Opcodes.ASM9, method.owner, method.access, method.name, method.descriptor, output);
  }

  @Override
  public void visitJumpInsn(int opcode, Label target) {
    if (opcode == Opcodes.JSR) {
      mv.visitJumpInsn(opcode, target);
      loseTrack();
    } else {
      super.visitJumpInsn(opcode, target);
    }
  }

  @Override
  public void visitVarInsn(int opcode, int slot) {
    if (opcode == Opcodes.RET) {
      mv.visitVarInsn(opcode, slot);
      loseTrack();
    } else {
      super.visitVarInsn(opcode, slot);
    }
  }

  /** Pops what Kotlin and others leave below a result. Returns false if that is not known. */
  boolean clearBelow(int resultSize, MethodVisitor code) {
    for (int depth = stack == null ? 0 : stack.size() - resultSize; depth > 0; ) {
      boolean wide = Opcodes.TOP.equals(stack.get(depth - 1));
      code.visitInsn(wide ? Opcodes.POP2 : Opcodes.POP);
      depth -= wide ? 2 : 1;
    }
    return stack != null;
  }

  private void loseTrack() {
    locals = null;
    stack = null;
  }
}
