package dev.ratelimit.rule;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.gate.Rig;
import dev.ratelimit.limit.Meter;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** What all keys of a rule remember of the calendar never answers for another time. */
public final class CalendarStress {
  private static final Instant MONDAY = Instant.parse("2024-01-01T10:00:00Z");
  private static final Instant SUNDAY = Instant.parse("2024-02-04T10:00:00Z");

  private CalendarStress() {}

  @JCStressTest
  @Outcome(id = "7, 0", expect = ACCEPTABLE, desc = "On for seven more hours, and off.")
  @State
  public static class OfficeHours {
    private static final Hours HOURS =
        Objects.requireNonNull(
            Rig.rules("r: limit = 1/h, during = \"Mon-Fri 09:00-17:00\"").get(0).policies().during);

    @Actor
    public void monday(JJ_Result r) {
      r.r1 = Duration.ofNanos(HOURS.onFor(MONDAY.toEpochMilli())).toHours();
    }

    @Actor
    public void sunday(JJ_Result r) {
      r.r2 = HOURS.onFor(SUNDAY.toEpochMilli());
    }
  }

  @JCStressTest
  @Outcome(id = "30, 25", expect = ACCEPTABLE, desc = "Each waits for the end of its own month.")
  @State
  public static class Months {
    private static final Rule RULE =
        Rig.rules("r: limit = 1/month, algorithm = fixed-window").get(0);

    @Actor
    public void january(JJ_Result r) {
      r.r1 = daysToWait(MONDAY);
    }

    @Actor
    public void february(JJ_Result r) {
      r.r2 = daysToWait(SUNDAY);
    }

    private static long daysToWait(Instant time) {
      long now = TimeUnit.SECONDS.toNanos(time.getEpochSecond());
      Meter meter = RULE.limits().get(0).newMeter();
      meter.take(now, 1, false);
      return Duration.ofNanos(meter.waitFor(now, 0, 1)).toDays();
    }
  }
}
