package dev.ratelimit.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

class LocalNamesTest {
  @Test
  void theNamesGoAndTheLineNumbersStay() throws Exception {
    byte[] compiled;
    try (InputStream in = LocalNames.class.getResourceAsStream("LocalNames.class")) {
      compiled = in.readAllBytes();
    }

    byte[] stripped = LocalNames.strip(compiled);

    assertThat(methods(compiled)).allMatch(method -> !method.localVariables.isEmpty());
    assertThat(methods(stripped)).allMatch(method -> method.localVariables.isEmpty());
    assertThat(lines(stripped)).isNotEmpty().isEqualTo(lines(compiled));
  }

  private static List<MethodNode> methods(byte[] classFile) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, 0);
    return type.methods;
  }

  private static List<Integer> lines(byte[] classFile) {
    return methods(classFile).stream()
        .flatMap(method -> Arrays.stream(method.instructions.toArray()))
        .filter(LineNumberNode.class::isInstance)
        .map(step -> ((LineNumberNode) step).line)
        .toList();
  }
}
