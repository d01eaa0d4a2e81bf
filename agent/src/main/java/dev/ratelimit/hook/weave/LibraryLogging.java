package dev.ratelimit.hook.weave;

import dev.ratelimit.hook.Shape;
import dev.ratelimit.log.Log;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites Caffeine, as it loads, to use the agent's log. Asking for a logger would start the JDK's
 * logging, which then ignores the log manager that the application sets up in {@code main}. It also
 * hides from our other libraries the debugging switches that are meant for the application's.
 */
public final class LibraryLogging implements BiFunction<String, byte[], byte[]> {
  private static final List<Object> SWITCHES = Arrays.asList("config.trace", "net.bytebuddy.dump");
  private static final List<String> DEBUGGERS =
      Arrays.asList(
          "com.typesafe.config.impl.ConfigImpl$DebugHolder",
          "net.bytebuddy.utility.dispatcher.JavaDispatcher$DynamicClassLoader");

  private static volatile Log target = message -> {};

  /** Sends what libraries log to {@code log}. */
  public static LibraryLogging to(Log log) {
    target = log;
    return new LibraryLogging();
  }

  private LibraryLogging() {}

  /** Stands in for {@code Logger.log}. */
  public static void log(@Nullable Object logger, Object level, String message) {
    target.line("fault in a library: " + message);
  }

  /** Stands in for {@code Logger.log}. */
  public static void log(@Nullable Object logger, Object level, String message, Object thrown) {
    log(logger, level, message + ": " + thrown);
  }

  @Override
  public byte[] apply(String name, byte[] classFile) {
    if (!name.startsWith("com.github.benmanes.caffeine.") && !DEBUGGERS.contains(name)) {
      return classFile;
    }
    ClassReader reader = Shape.reader(classFile);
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
      super.visitLdcInsn(SWITCHES.contains(constant) ? "ratelimit." + constant : constant);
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
            Type.getInternalName(LibraryLogging.class),
            "log",
            "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/String;" + thrown + ")V",
            false);
      } else {
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      }
    }
  }
}
