package dev.ratelimit.hook.weave;

import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AdviceAdapter;

/** Changes classes as many monitoring agents do. */
final class ReadsArgumentsAtExits extends ClassVisitor {
  ReadsArgumentsAtExits(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
    return new AdviceAdapter(Opcodes.ASM9, next, access, name, descriptor) {
      @Override
      protected void onMethodExit(int opcode) {
        if ((methodAccess & ACC_STATIC) == 0) {
          loadThis();
          pop();
        }
        loadArgArray();
        pop();
      }

      @Override
      public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(maxStack + 8, maxLocals);
      }
    };
  }
}
