package dev.ratelimit.hook;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class ShapeTest {
  /** With and without a superclass, interfaces, fields, methods and their attributes. */
  @ParameterizedTest
  @ValueSource(
      classes = {
        Object.class,
        String.class,
        Thread.State.class,
        List.class,
        Cloneable.class,
        picocli.CommandLine.class
      })
  void theQuickReadingOfNamesAgreesWithTheFullOne(Class<?> type) {
    Shape shape = ClassFiles.read(type.getClassLoader(), type.getName());

    assertThat(shape.methodNames()).isEqualTo(shape.methods().stream().map(Member::name).toList());
    assertThat(shape.isMissing()).isFalse();
  }

  @Test
  void aFileWithADamagedMethodCountsAsMissing() {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V1_8, Opcodes.ACC_ABSTRACT, "Damaged", null, "java/lang/Object", null);
    writer
        .visitMethod(Opcodes.ACC_ABSTRACT, "work", "()V", null, null)
        .visitAttribute(
            new Attribute("RuntimeInvisibleAnnotations") {
              @Override
              protected ByteVector write(
                  ClassWriter in, byte[] code, int size, int stack, int locals) {
                return new ByteVector().putShort(1).putShort(9_999).putShort(0);
              }
            });
    ClassLoader loader =
        new ClassLoader() {
          @Override
          public InputStream getResourceAsStream(String name) {
            return new ByteArrayInputStream(writer.toByteArray());
          }
        };

    assertThat(ClassFiles.read(loader, "Damaged")).isNull();
  }
}
