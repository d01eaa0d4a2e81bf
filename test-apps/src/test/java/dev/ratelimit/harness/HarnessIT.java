package dev.ratelimit.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.acme.plain.Greeter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Other suites prove nothing unless these hold. */
@OnJava({8, 17, 25})
class HarnessIT implements Suite {
  @Override
  public void application(Launch launch) {
    launch.main(Greeter.class).withoutAgent();
    launch.libraries("org.slf4j:slf4j-nop:2.0.20").shade("org.slf4j", "shaded.slf4j");
  }

  @Test
  void runsTheJavaThatWasAskedFor(Jvm jvm, Java java) {
    assertThat(jvm.ask("property", "java.specification.version")).endsWith("" + java.version());
  }

  @Test
  void carriesAnyTextBothWays(Jvm jvm) {
    assertThat(jvm.ask("greet", "Zoë\n x")).isEqualTo("Hello, Zoë\n x");
  }

  @Test
  void reportsWhatACommandThrew(Jvm jvm) {
    assertThat(jvm.attempt("property", "")).startsWith("threw java.lang.IllegalArgumentException");
    assertThatThrownBy(() -> jvm.ask("property", "")).hasMessageContaining("Greeter.property");
  }

  @Test
  void shadesALibraryAndWhatItNeeds(Jvm jvm) {
    assertThat(jvm.ask("sees", "shaded.slf4j.Logger")).isEqualTo("true");
    assertThat(jvm.ask("sees", "org.slf4j.Logger")).isEqualTo("false");
  }

  @Test
  void failsOnAWarningOrAFault(Jvm jvm) {
    for (String alarm : List.of("WARNING: Unsafe was called", "[ratelimit] fault in a hook")) {
      jvm.ask("printError", alarm);
      assertThatThrownBy(jvm::assertQuiet).hasMessageContaining(alarm);
    }
  }
}
