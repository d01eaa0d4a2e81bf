package dev.ratelimit.packaging;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Has Caffeine use the agent's log. Asking for a logger would start the JDK's logging, which then
 * ignores the log manager that the application sets up in {@code main}. It also hides from our
 * HOCON parser the debugging switch that is meant for the application's.
 */
final class Libraries {
  private static final String SWITCH = "config.trace";
  private static final String DEBUGGER = "com/typesafe/config/impl/ConfigImpl$DebugHolder";
  private static final String LOG = "dev/ratelimit/log/LibraryLog";

  private Libraries() {}

  static boolean mayLog(String internalName) {
    return internalName.startsWith("com/github/benmanes/caffeine/")
        || internalName.equals(DEBUGGER);
  }

  static byte[] quieten(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            return new Redirect(super.visitMethod(access, name, descriptor, signature, exceptions));
          }
        },
        0);
    return writer.toByteArray();
  }

  private static final class Redirect extends MethodVisitor {
    Redirect(MethodVisitor code) {
      super(Opcodes.ASM9, code);
    }

    @Override
    public void visitLdcInsn(Object constant) {
      super.visitLdcInsn(SWITCH.equals(constant) ? "ratelimit." + constant : constant);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      if (name.equals("getLogger") && owner.startsWith("java/")) {
        super.visitInsn(Opcodes.POP);
        super.visitInsn(Opcodes.ACONST_NULL);
      } else if (name.equals("log") && owner.startsWith("java/") && owner.endsWith("Logger")) {
        String thrown = Type.getArgumentCount(descriptor) == 3 ? "Ljava/lang/Object;" : "";
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC,
            LOG,
            "log",
            "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/String;" + thrown + ")V",
            false);
      } else {
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      }
    }
  }
}
