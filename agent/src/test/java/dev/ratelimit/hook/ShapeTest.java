package dev.ratelimit.hook;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
}
