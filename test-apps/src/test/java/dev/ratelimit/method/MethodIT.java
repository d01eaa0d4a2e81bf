package dev.ratelimit.method;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.office.Office;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Suite;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What method rules promise. */
@OnJava({8, 17, 25})
class MethodIT implements Suite, SignatureCases, KeyCases, TimingCases {
  private Jvm office;

  @Override
  public void application(Launch launch) {
    launch.main(Office.class);
  }

  @BeforeEach
  void enter(Jvm jvm) {
    office = jvm;
  }

  @Override
  public Jvm office() {
    return office;
  }

  @Test
  void threeMillionKeysPassInASmallHeapAndFreeNoKeyThatIsAtItsLimit(Launch launch) {
    office =
        launch
            .options("-Xmx96m", "-XX:+ExitOnOutOfMemoryError")
            .rules(
                "rules.visitors { method = com.acme.office.Desk.byText, key = arg0, limit = 5/h }")
            .start();
    for (int i = 0; i < 5; i++) {
      runs("byText", "greedy");
    }

    office.ask("flood", 3_000_000);

    assertThat(workDone()).isEqualTo(3_000_005);
    isRefused("byText", "greedy");
  }

  @Test
  void anAnnotationOfEitherRetentionReachesAClassThatHasLoaded(Launch launch) {
    office = launch.rules("rules {}").start();
    runs("call", "Forms.archive()");

    launch.rules(
        """
        rules.runtime { method = "@com.acme.office.Forms$Costly", limit = 0/h }
        rules.class-file { method = "@com.acme.office.Forms$Slow", limit = 0/h }
        """);
    office.awaitStderr("reloaded");

    isRefused("call", "Forms.audit()");
    isRefused("call", "Forms.archive()");
    runs("call", "Forms.reprint()");
  }
}
