package com.acme.saboteur;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A second agent that breaks the first: its first three admissions throw, at the worst moment, when
 * they have taken their permits and still hold their locks.
 */
public final class Saboteur implements ClassFileTransformer {
  private static final String VICTIM = "dev/ratelimit/gate/Admission";

  public static void premain(String options, Instrumentation instrumentation) {
    instrumentation.addTransformer(new Saboteur());
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] file) {
    if (!VICTIM.equals(name)) {
      return null;
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    new ClassReader(file)
        .accept(
            new ClassVisitor(Opcodes.ASM9, writer) {
              @Override
              public MethodVisitor visitMethod(
                  int access, String method, String descriptor, String signature, String[] thrown) {
                MethodVisitor code =
                    super.visitMethod(access, method, descriptor, signature, thrown);
                return method.equals("charge") ? new Failing(code) : code;
              }

              @Override
              public void visitEnd() {
                super.visitField(Opcodes.ACC_STATIC, "calls", "I", null, null);
              }
            },
            0);
    return writer.toByteArray();
  }

  /** Ends a method with {@code 1 / (calls++ / 3)}. */
  private static final class Failing extends MethodVisitor {
    Failing(MethodVisitor code) {
      super(Opcodes.ASM9, code);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode == Opcodes.RETURN) {
        super.visitInsn(Opcodes.ICONST_1);
        super.visitFieldInsn(Opcodes.GETSTATIC, VICTIM, "calls", "I");
        emit(Opcodes.DUP, Opcodes.ICONST_1, Opcodes.IADD);
        super.visitFieldInsn(Opcodes.PUTSTATIC, VICTIM, "calls", "I");
        emit(Opcodes.ICONST_3, Opcodes.IDIV, Opcodes.IDIV, Opcodes.POP);
      }
      super.visitInsn(opcode);
    }

    private void emit(int... opcodes) {
      for (int opcode : opcodes) {
        super.visitInsn(opcode);
      }
    }
  }
}
