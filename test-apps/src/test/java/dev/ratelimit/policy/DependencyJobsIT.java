package dev.ratelimit.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The examples that limit what an application calls. */
@OnJava(17)
class DependencyJobsIT extends JobSuite {
  private static final String FALLBACK = "[bestsellers]";

  @Test
  void aNoisyTenantIsHeldToItsShareOfThePool(Launch launch) throws Exception {
    launch.libraries("com.zaxxer:HikariCP:7.1.0", "com.h2database:h2:2.2.224");
    open(launch.rules(example("noisy-tenant.conf")));
    office.ask("openDatabase");

    var flood = inParallel(40, () -> send(HOME, "GET /reports/slow", "X-Tenant: noisy").status());
    Eventually.holds(() -> assertThat(arrivals()).isEqualTo(40));

    assertThat(statuses(20, i -> send(HOME, "GET /reports/quick", "X-Tenant: quiet")))
        .as("while the slow queries are still running")
        .containsOnly(200);
    Eventually.holds(() -> assertThat(flood).filteredOn(CompletableFuture::isDone).hasSize(37));
    assertThat(office.askInt("slowQueries")).isEqualTo(3);
    office.ask("finishSlowQueries");
    assertThat(results(flood)).containsOnly(200, 503).filteredOn(each -> each == 200).hasSize(3);
  }

  @Test
  void launchesOfFfmpegArePacedAndOthersAreNot(Launch launch) throws Exception {
    for (String program : List.of("ffmpeg", "ffprobe")) {
      launch.file(program, "#!/bin/sh\nexit 1\n");
      assertThat(launch.directory().resolve(program).toFile().setExecutable(true)).isTrue();
    }
    open(launch.rules(example("process-starts.conf")));

    assertThat(office.askInt("launch", "./ffprobe", 10)).isEqualTo(10);
    Duration paced = timeOf(() -> assertThat(office.askInt("launch", "./ffmpeg", 4)).isEqualTo(4));

    assertThat(paced).isGreaterThan(Duration.ofMillis(1490));
    assertThat(shell.rules().get("ffmpeg").get("admitted").getAsInt()).isEqualTo(4);
  }

  @Test
  void aSickDependencyGetsItsFallbackUntilASingleProbeSucceeds(Launch launch) throws Exception {
    open(launch.rules(example("sick-dependency.conf")));
    office.ask("setSick", true);
    for (int i = 0; i < 10; i++) {
      assertThat(office.attempt("recommend", "ann")).contains("the service is down");
    }
    office.ask("setSick", false);
    office.ask("holdRecommendations");

    List<CompletableFuture<String>> calls = new ArrayList<>();
    Eventually.holds(
        () -> {
          CompletableFuture<String> call = office.begin("recommend", "ann");
          calls.add(call);
          Eventually.holds(() -> assertThat(call.isDone() || recommendationCalls() > 10).isTrue());
          assertThat(recommendationCalls()).isEqualTo(11);
        });
    assertThat(office.ask("recommend", "bob")).as("during the probe").isEqualTo(FALLBACK);
    office.ask("answerRecommendations");

    assertThat(results(calls))
        .filteredOn(each -> !each.equals(FALLBACK))
        .containsExactly("[picked for ann]");
    assertThat(recommendationCalls()).isEqualTo(11);
    Eventually.holds(() -> assertThat(office.ask("recommend", "bob")).contains("picked for bob"));
    assertThat(results(inParallel(5, () -> office.ask("recommend", "bob"))))
        .doesNotContain(FALLBACK);
  }

  @Test
  void aPartnersRetryAfterPausesThatHostOnly(Launch launch) throws Exception {
    open(launch.rules(example("sick-dependency.conf")));

    assertThat(office.askInt("callPartner", "http://maps.partner.example/overloaded"))
        .isEqualTo(429);

    assertThat(office.attempt("callPartner", "http://maps.partner.example/"))
        .contains("is pausing");
    assertThat(office.askInt("callPartner", "http://mail.partner.example/")).isEqualTo(200);
    assertThat(arrivals()).isEqualTo(2);
    assertThat(command("status $PID")).containsPattern("paused +1 server");
  }

  private int recommendationCalls() {
    return office.askInt("recommendationCalls");
  }
}
