package dev.ratelimit.hook.weave;

import static dev.ratelimit.hook.weave.WovenClasses.BARE;
import static dev.ratelimit.hook.weave.WovenClasses.FULL;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Code that no current compiler writes is woven, too. */
class UnusualCodeTest {
  private final List<String> events = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(ints = {Opcodes.V1_1, Opcodes.V1_5, Opcodes.V1_6, Opcodes.V17})
  void aReturnMayLeaveValuesOnTheStack(int version) throws Exception {
    Method run =
        assembled(
            version,
            "()I",
            code -> {
              code.visitInsn(Opcodes.ACONST_NULL);
              code.visitInsn(Opcodes.LCONST_1);
              code.visitInsn(Opcodes.ICONST_5);
              code.visitInsn(Opcodes.IRETURN);
            });

    assertThat(run.invoke(null)).isEqualTo(5);
    assertThat(events).containsExactly("outer got 5 and null");
  }

  @Test
  void anOldClassMayReturnFromASubroutine() throws Exception {
    Method run =
        assembled(
            Opcodes.V1_2,
            "()I",
            code -> {
              Label subroutine = new Label();
              Label back = new Label();
              code.visitJumpInsn(Opcodes.JSR, subroutine);
              code.visitInsn(Opcodes.ICONST_0);
              code.visitInsn(Opcodes.IRETURN);
              code.visitLabel(subroutine);
              code.visitVarInsn(Opcodes.ASTORE, 0);
              code.visitInsn(Opcodes.ICONST_1);
              code.visitJumpInsn(Opcodes.IFEQ, back);
              code.visitInsn(Opcodes.ICONST_5);
              code.visitInsn(Opcodes.IRETURN);
              code.visitLabel(back);
              code.visitVarInsn(Opcodes.RET, 0);
            });

    assertThat(run.invoke(null)).isEqualTo(5);
    assertThat(events).containsExactly("outer got 5 and null");
  }

  @ParameterizedTest
  @ValueSource(ints = {Opcodes.V1_4, Opcodes.V1_6})
  void anOldClassMayHaveALocalAndAResultWhoseClassIsMissing(int version) throws Exception {
    Method run =
        assembled(
            version,
            "()Ljava/lang/Object;",
            code -> {
              Label present = new Label();
              code.visitInsn(Opcodes.ICONST_0);
              code.visitJumpInsn(Opcodes.IFEQ, present);
              code.visitFieldInsn(Opcodes.GETSTATIC, "Missing", "ONE", "LMissing;");
              code.visitInsn(Opcodes.DUP);
              code.visitVarInsn(Opcodes.ASTORE, 0);
              code.visitInsn(Opcodes.ARETURN);
              code.visitLabel(present);
              code.visitLdcInsn("present");
              code.visitInsn(Opcodes.DUP);
              code.visitVarInsn(Opcodes.ASTORE, 0);
              code.visitInsn(Opcodes.ARETURN);
            });

    assertThat(run.invoke(null)).isEqualTo("present");
    assertThat(events).containsExactly("outer got present and null");
  }

  /** One wrong frame would leave the class to the old verifier, which needs the missing class. */
  @Test
  void aClassOfJava6KeepsRightFramesThoughAReturnLeavesValuesOnTheStack() throws Exception {
    Method run =
        assembled(
            Opcodes.V1_6,
            "()I",
            code -> {
              Label present = new Label();
              Label joined = new Label();
              code.visitInsn(Opcodes.ICONST_0);
              code.visitJumpInsn(Opcodes.IFEQ, present);
              code.visitFieldInsn(Opcodes.GETSTATIC, "Missing", "ONE", "LMissing;");
              code.visitJumpInsn(Opcodes.GOTO, joined);
              code.visitLabel(present);
              code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
              code.visitLdcInsn("present");
              code.visitLabel(joined);
              code.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {"java/lang/Object"});
              code.visitInsn(Opcodes.ICONST_5);
              code.visitInsn(Opcodes.IRETURN);
            });

    assertThat(run.invoke(null)).isEqualTo(5);
  }

  @Test
  void aReturnMayBeFurtherFromTheExitThanAShortJumpGoes() throws Exception {
    Method run =
        assembled(
            Opcodes.V17,
            "()I",
            code -> {
              Label rest = new Label();
              code.visitInsn(Opcodes.ICONST_1);
              code.visitJumpInsn(Opcodes.IFEQ, rest);
              code.visitInsn(Opcodes.ICONST_5);
              code.visitInsn(Opcodes.IRETURN);
              code.visitLabel(rest);
              code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
              for (int i = 0; i < 40_000; i++) {
                code.visitInsn(Opcodes.NOP);
              }
              code.visitInsn(Opcodes.ICONST_0);
              code.visitInsn(Opcodes.IRETURN);
            });

    assertThat(run.invoke(null)).isEqualTo(5);
    assertThat(events).containsExactly("outer got 5 and null");
  }

  /** Returns a static method of that code, inside two sites. */
  private Method assembled(int version, String descriptor, Consumer<MethodVisitor> body)
      throws Exception {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(version, Opcodes.ACC_PUBLIC, "Assembled", null, "java/lang/Object", null);
    MethodVisitor code =
        writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "run", descriptor, null, null);
    body.accept(code);
    code.visitMaxs(0, 0);
    BiFunction<Object, Throwable, Object> exit =
        (result, thrown) -> {
          events.add("outer got " + result + " and " + thrown);
          return result;
        };
    WovenClasses.entries = List.of((self, arguments) -> exit, (self, arguments) -> null);
    return new WovenClasses(
            name -> name.equals("Assembled") ? writer.toByteArray() : null, FULL, BARE)
        .loadClass("Assembled")
        .getMethod("run");
  }
}
