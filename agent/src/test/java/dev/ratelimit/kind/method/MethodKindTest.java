package dev.ratelimit.kind.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ratelimit.rule.Key;
import dev.ratelimit.rule.Kind;
import dev.ratelimit.rule.Match;
import dev.ratelimit.rule.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MethodKindTest {
  private final Kind kind = new MethodKind(line -> {});

  @Test
  void unquotedHashGetsAnErrorThatSaysToQuoteIt() {
    Setting file = Setting.parse("\nmethod = com.acme.Foo#bar");

    kind.match(file.get("method"));

    assertThat(file.problems()).singleElement().asString().contains("rules.conf:2:", "quote", "#");
  }

  @Test
  void describesItselfInPlainWords() {
    assertThat(match("[\"a.B.run(int)\", \"@a.Costly\"]").describe())
        .isEqualTo("calls of a.B.run(int) or methods annotated @a.Costly");
  }

  @Test
  void argumentThatNoSignatureHasIsAnError() {
    Match match = match("[\"a.B.run(int)\", \"a.B.run(int, int)\"]");

    assertThat(kind.key("ARG1.id", match).name()).isEqualTo("arg1.id");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> kind.key("arg2", match))
        .withMessageContaining("have no arg2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.B.run", "a.B.run(int, ..)", "@a.Costly"})
  void argumentThatAnOverloadLacksIsMissing(String signature) {
    Key key = kind.key("arg2", match('"' + signature + '"'));

    assertThat(key.valueIn(new MethodCall("a.B.run", null, new Object[] {1}))).isNull();
    assertThat(key.valueIn(new MethodCall("a.B.run", null, new Object[] {1, 2, 3}))).isEqualTo("3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"arg0.", "arg0..id", "arg0[1]", "this.getId()"})
  void malformedKeyShowsTheRightForm(String name) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> kind.key(name, match("a.B.run")))
        .withMessageContaining("arg0.items.0.id");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "arg", "args0", "arg99999999999", "client-ip", "method.name"})
  void otherNamesAreUnknown(String name) {
    assertThat(kind.key(name, match("a.B.run"))).isNull();
  }

  @Test
  void argumentsAreSecretButTheMethodsNameIsNot() {
    Key method = kind.key("method", match("a.B.run"));

    assertThat(method.valueIn(new MethodCall("a.B.run", null, new Object[0]))).isEqualTo("a.B.run");
    assertThat(method.isSecret()).isFalse();
    assertThat(kind.key("arg0", match("a.B.run")).isSecret()).isTrue();
  }

  private Match match(String value) {
    return kind.match(Setting.parse("method = " + value).get("method"));
  }
}
