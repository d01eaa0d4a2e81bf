package dev.ratelimit.guest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Libraries;
import dev.ratelimit.harness.OnJava;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Other agents, and other versions of the agent's libraries. */
@OnJava({8, 25})
class NeighboursIT extends WorkshopSuite {
  @Test
  void theApplicationAndTheAgentEachKeepTheirLibrariesAndSettings(Launch launch) {
    Jvm jvm =
        launch
            .libraries(
                "org.ow2.asm:asm:9.4",
                "com.github.ben-manes.caffeine:caffeine:2.6.2",
                "com.typesafe:config:1.3.4")
            .classPath(launch.directory())
            .file("application.conf", "rules.machines.limit = 1/h")
            .file("reference.conf", "not { valid")
            .options(
                "-Dconfig.file=reference.conf",
                "-Dconfig.trace=loads,substitutions",
                "-Dconfig.override_with_env_vars=true",
                "-Drules.machines.limit=1/h")
            .environment("CONFIG_FORCE_rules_machines_limit", "1/h")
            .start();

    assertLimited(jvm);
    assertThat(jvm.ask("origin", "org.objectweb.asm.ClassReader")).endsWith("-9.4.jar");
    assertThat(jvm.ask("origin", "com.github.benmanes.caffeine.cache.Cache"))
        .endsWith("-2.6.2.jar");
    assertThat(jvm.ask("origin", "com.typesafe.config.Config")).endsWith("-1.3.4.jar");
    assertThat(jvm.attempt("origin", "org.objectweb.asm.commons.GeneratorAdapter"))
        .contains("ClassNotFoundException");
    assertThat(jvm.stderr()).allMatch(line -> line.startsWith("[ratelimit] "));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void openTelemetryAndJacocoWorkOnTheMethodThatIsLimited(boolean oursFirst, Launch launch)
      throws IOException {
    String jacoco = agent("org.jacoco:org.jacoco.agent:jar:runtime:0.8.16");
    String telemetry = agent("io.opentelemetry.javaagent:opentelemetry-javaagent:2.34.0");
    Jvm jvm =
        launch
            .withoutAgent()
            .options(
                oursFirst
                    ? new String[] {AGENT, telemetry, jacoco}
                    : new String[] {jacoco, telemetry, AGENT})
            .options(
                "-Dotel.traces.exporter=logging",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none",
                "-Dotel.instrumentation.common.default-enabled=false",
                "-Dotel.instrumentation.methods.enabled=true",
                "-Dotel.instrumentation.methods.include=com.acme.workshop.Workshop$Tool[use]")
            .tolerating("Sharing is only supported|Unsafe|maintainers of class")
            .start();

    assertLimited(jvm);
    jvm.awaitStderr("LoggingSpanExporter", ".use'");
    assertThat(jvm.awaitExit()).isZero();
    assertThat(Files.readString(launch.directory().resolve("jacoco.exec"), ISO_8859_1))
        .contains("com/acme/workshop/Workshop$1");
  }

  private static String agent(String coordinates) {
    return "-javaagent:" + Libraries.resolve(List.of(coordinates)).get(0);
  }
}
