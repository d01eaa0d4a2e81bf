package dev.ratelimit.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Java;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Prerequisites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Attaching to each Java, and from each. */
@OnJava({8, 17, 25})
class AttachIT extends PackerSuite {
  @Test
  void hooksLoadedClassesOfEveryKindAndPreparedStatementsUntilDetached() {
    Jvm jvm = warehouse(launch).start();
    assertThat(jvm.askInt("fetch", "/order?tenant=early")).isEqualTo(200);
    launch.rules(
        packing("limit = 2/h")
            + """
            rules.door { http-server { path = "/door" }, limit = 1/h }
            rules.partner { http-client { path = "/partner" }, limit = 1/h }
            rules.stock { jdbc { table = stock }, limit = 1/h, max-wait = 0 }
            """);

    assertAttaches(operator, jvm, jvm.pid(), file);

    assertThat(oneOfEachKind(jvm)).isEqualTo(ALL_PASSED);
    assertThat(oneOfEachKind(jvm))
        .satisfiesExactly(
            inbound -> assertThat(inbound).isEqualTo("429"),
            outbound -> assertThat(outbound).contains("IOException", "partner"),
            statement -> assertThat(statement).contains("SQLTransientException", "stock"));

    assertThat(operator.run("detach", jvm.pid()).succeeded()).contains("nothing is limited");

    assertThat(oneOfEachKind(jvm)).isEqualTo(ALL_PASSED);
    assertThat(packedOutOfFive(jvm, "late")).isEqualTo(5);
  }

  @Test
  void worksFromTheOldestJreAndTheNewestJdk() {
    Path jre = new Java(8).home().resolve("jre");
    Path jdk = new Java(25).home();
    Prerequisites.require(Files.exists(jre) && Files.exists(jdk), "Java 8 and 25", getClass());
    Jvm jvm = launch.start();

    for (Path runtime : List.of(jdk, jre)) {
      assertAttaches(operator.using(runtime), jvm, jvm.pid(), file);
      operator.using(runtime).run("detach", jvm.pid()).succeeded();
    }
  }
}
