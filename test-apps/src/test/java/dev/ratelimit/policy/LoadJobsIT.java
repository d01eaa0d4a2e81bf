package dev.ratelimit.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.boxoffice.SeatMaps;
import com.acme.ledger.Entries;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.insight.ShellSuite;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The examples that fit an application's load to the time of day, or to what a service can do. */
@OnJava(17)
class LoadJobsIT extends ShellSuite {
  /** Takes 100 s at the example's limit, which is longer than the test waits. */
  private static final int ROWS = 5_000;

  @Override
  public void application(Launch launch) {
    launch.main(SeatMaps.class);
  }

  /** Returns the example, moved to a zone whose clocks show that time at that instant. */
  private static String batchJobWhere(Instant instant, String time) {
    Duration ahead =
        Duration.between(LocalTime.ofInstant(instant, ZoneOffset.UTC), LocalTime.parse(time));
    int seconds = Math.floorMod(ahead.toSeconds() + 43_200, 86_400) - 43_200;
    return "include \"batch-job.conf\"\ntime-zone = \"%s\""
        .formatted(ZoneOffset.ofTotalSeconds(seconds));
  }

  private static Instant inSeconds(int seconds) {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS).plusSeconds(seconds);
  }

  @Test
  void anImportIsSlowedUntilItsPeriodEndsAndLosesNoRow(Launch launch) throws Exception {
    Jvm job =
        launch
            .main(Entries.class)
            .libraries("org.hibernate:hibernate-core:5.6.15.Final", "com.h2database:h2:2.2.224")
            .arguments("org.h2.jdbcx.JdbcDataSource", "setURL=jdbc:h2:mem:job;DB_CLOSE_DELAY=-1")
            .tolerating("HHH\\d+")
            .file("batch-job.conf", JobSuite.example("batch-job.conf"))
            .rules(batchJobWhere(inSeconds(0), "21:00"))
            .start();
    shell.set("PID", job.pid());
    job.ask("book", 0, 100);
    assertThat(shell.rules().get("import").get("hint").getAsString()).contains("is off now");

    launch.rules(batchJobWhere(inSeconds(2), "00:00"));
    job.awaitStderr("reloaded");
    CompletableFuture<String> importing = job.begin("book", 100, ROWS);
    Eventually.holds(
        () -> assertThat(shell.rules().get("import").get("delayed").getAsInt()).isPositive());

    Instant end = inSeconds(4);
    CompletableFuture<Instant> finished = importing.thenApply(unused -> Instant.now());
    launch.rules(batchJobWhere(end, "02:00"));
    Eventually.holds(() -> assertThat(finished).isDone());

    assertThat(finished.join()).isAfter(end);
    assertThat(job.askInt("rows")).isEqualTo(100 + ROWS);
  }

  @Test
  void aServiceOfUnknownCapacityGetsAboutWhatItCanDo(Launch launch) throws Exception {
    Jvm service = launch.rules(JobSuite.example("unknown-capacity.conf")).start();
    service.ask("addWorkers", 8);
    service.ask("addBuyers", 24);

    Eventually.holds(() -> assertThat(service.askInt("mostInsideDuring", 100)).isBetween(8, 16));

    service.ask("addWorkers", 16);
    Eventually.holds(() -> assertThat(service.askInt("mostInsideDuring", 100)).isGreaterThan(20));
  }
}
