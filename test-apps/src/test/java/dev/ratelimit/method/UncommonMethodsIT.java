package dev.ratelimit.method;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.workshop.Workshop;
import dev.ratelimit.harness.Jars;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.harness.Suite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Methods that are inherited, very old, part of the JDK, or out of reach. */
@OnJava({8, 25})
class UncommonMethodsIT implements Suite {
  @Override
  public void application(Launch launch) {
    try {
      Map<String, byte[]> files = Map.of("Antique.class", antique());
      launch.main(Workshop.class);
      launch.classPath(Jars.write(launch.directory().resolve("antique.jar"), Map.of(), files));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  @Rules(
      """
      lathe { method = "com.acme.workshop.Workshop$Lathe.start", limit = 2/h }
      saw { method = "com.acme.workshop.Workshop$Saw.start(String)", key = arg0, limit = 3/h }
      """)
  void anInheritedMethodIsLimitedForTheNamedClassAlone(Jvm jvm) {
    assertThat(jvm.askInt("start", "drill")).isEqualTo(10);
    assertThat(jvm.askInt("start", "lathe")).isEqualTo(2);
    assertThat(jvm.askInt("start", "saw")).isEqualTo(3);
    assertThat(jvm.askInt("start", "drill")).isEqualTo(10);
  }

  @Test
  @Rules("rotors { method = \"com.acme.workshop.Workshop$Rotor.spin\", limit = 2/h }")
  void aMethodOfAnInterfaceIsLimitedWhereAClassInheritsItsCode(Jvm jvm) {
    assertThat(jvm.askInt("spin", "grinder")).isEqualTo(2);
    assertThat(jvm.askInt("spin", "motor")).isEqualTo(10);
  }

  @Test
  @Rules("static { method = \"com.acme.workshop.Workshop$Tool.sharpen\", limit = 2/h }")
  void aStaticMethodOfAnInterfaceIsLimited(Jvm jvm) {
    assertThat(jvm.askInt("sharpen")).isEqualTo(2);
  }

  @Test
  @Rules("tools { method = \"com.acme.workshop.Workshop$Tool.use\", limit = 2/h }")
  void anAnonymousClassIsLimitedButALambdaIsNot(Jvm jvm) {
    assertThat(jvm.askInt("useLambda")).isEqualTo(10);
    assertThat(jvm.askInt("useClass")).isEqualTo(2);
  }

  @Test
  @Rules("guarded { method = com.acme.workshop.Workshop.guarded, limit = 2/h }")
  void aRefusedSynchronizedMethodLetsGoOfItsMonitor(Jvm jvm) {
    assertThat(jvm.askInt("lock")).isEqualTo(2);
    assertThat(jvm.askInt("lock")).isZero();
  }

  @Test
  @Rules("antique { method = Antique.call, key = method, limit = 2/h, concurrency = 1 }")
  void aJava5ClassWithASubroutineIsLimited(Jvm jvm) {
    assertThat(jvm.askInt("callByName", "Antique")).isEqualTo(2);
  }

  @Test
  @Rules("programs { method = java.lang.ProcessBuilder.start, key = this.command.0, limit = 2/h }")
  void processesAreCountedByProgramHoweverTheyStart(Jvm jvm) {
    assertThat(jvm.askInt("startProcess", "true")).isEqualTo(2);
    assertThat(jvm.askInt("execute", "true")).isZero();
    assertThat(jvm.askInt("execute", "false")).isEqualTo(2);
  }

  /** The first rule is there because a thread's first call takes no shortcut. */
  @Test
  @Rules(
      """
      first { method = com.acme.workshop.Workshop.setUp, limit = 9/h }
      spans { method = java.time.Duration.between, limit = 3/month, algorithm = fixed-window }
      """)
  void aMethodThatTheCalendarUsesCanBeLimitedByTheCalendar(Jvm jvm) {
    assertThat(jvm.askInt("measure")).isEqualTo(3);
  }

  /** In a JVM of its own, so that these calls are the first to take each shortcut. */
  @ParameterizedTest
  @ValueSource(strings = {"", ", key = arg1"})
  void aMethodThatLoadsTheAgentsClassesCanBeLimited(String key, Launch launch) {
    String rules =
        """
        rules {
          first { method = com.acme.workshop.Workshop.setUp, limit = 9/h, concurrency = 1 }
          reads { method = "java.io.DataInputStream.readFully(byte[], int, int)", limit = 3/h%s }
        }
        """;

    assertThat(launch.rules(rules.formatted(key)).start().askInt("read")).isEqualTo(3);
  }

  /** A Callable with a finally block as old compilers wrote it, with jsr and ret. */
  private static byte[] antique() {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    String[] interfaces = {"java/util/concurrent/Callable"};
    type.visit(Opcodes.V1_5, Opcodes.ACC_PUBLIC, "Antique", null, "java/lang/Object", interfaces);
    MethodVisitor code = type.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(0, 0);
    code = type.visitMethod(Opcodes.ACC_PUBLIC, "call", "()Ljava/lang/Object;", null, null);
    Label subroutine = new Label();
    code.visitLdcInsn("done");
    code.visitVarInsn(Opcodes.ASTORE, 1);
    code.visitJumpInsn(Opcodes.JSR, subroutine);
    code.visitVarInsn(Opcodes.ALOAD, 1);
    code.visitInsn(Opcodes.ARETURN);
    code.visitLabel(subroutine);
    code.visitVarInsn(Opcodes.ASTORE, 2);
    code.visitVarInsn(Opcodes.RET, 2);
    code.visitMaxs(0, 0);
    return type.toByteArray();
  }
}
