package dev.ratelimit.hook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class MirrorTest {
  private final Mirror mirror = Mirrors.withoutAgent();
  private final Object library = new Library();

  interface Api {
    String header(String name);
  }

  static final class Library implements Api {
    @Override
    public String header(String name) {
      if (name.isEmpty()) {
        throw new IllegalArgumentException("no name");
      }
      return "value of " + name;
    }

    String set(int number) {
      return "number " + number;
    }

    String set(String text) {
      return "text " + text;
    }
  }

  @Test
  void aMethodThatAnInterfaceDeclaresIsFoundOnceAndThere() {
    assertThat(mirror.methods(Library.class, "header"))
        .singleElement()
        .matches(method -> method.getDeclaringClass() == Api.class);
    assertThat(mirror.call(library, "header", "Host")).isEqualTo("value of Host");
  }

  @Test
  void theArgumentsChooseAmongOverloads() {
    assertThat(mirror.call(library, "set", 1)).isEqualTo("number 1");
    assertThat(mirror.call(library, "set", "a")).isEqualTo("text a");
  }

  @Test
  void argumentsThatFitNoMethodAreAFaultThatNamesIt() {
    assertThatIllegalStateException()
        .isThrownBy(() -> mirror.call(library, "header", 1))
        .withMessageContaining("header(");
    assertThatIllegalStateException()
        .isThrownBy(() -> mirror.callIfAny(library, "set"))
        .withMessageContaining("set(");
  }

  @Test
  void whatTheLibraryThrowsIsThrownAsItIs() {
    assertThatThrownBy(() -> mirror.call(library, "header", ""))
        .isExactlyInstanceOf(IllegalArgumentException.class)
        .hasMessage("no name");
  }

  @Test
  void aMissingMethodIsAFaultUnlessItIsOptional() {
    assertThat(mirror.callIfAny(library, "status")).isNull();
    assertThatIllegalStateException()
        .isThrownBy(() -> mirror.call(library, "status"))
        .withMessageEndingWith("has no status()");
  }
}
