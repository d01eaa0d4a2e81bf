package dev.ratelimit.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.kind.Kinds;
import dev.ratelimit.kind.method.MethodCall;
import dev.ratelimit.log.Faults;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.InvalidRulesException;
import dev.ratelimit.rule.Outcome;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.RulesFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;

/** A gate on a fake clock, whose waiting calls take their steps as the test moves time on. */
public final class Bench {
  static final long ORIGIN = 1_700_000_000_123_456_789L;

  public final Gate gate;
  private final VirtualGate virtual = new VirtualGate(ORIGIN, faults());

  /**
   * Each rule is {@code "NAME: SETTINGS"}, about a method whose arguments {@link #call} takes. A
   * text that starts with {@code time-zone} is that setting of the file.
   */
  public Bench(String... rules) {
    gate = virtual.gate;
    gate.load(parse(rules));
  }

  static Faults faults() {
    return new Faults(System.err::println);
  }

  static List<Rule> parse(String... rules) {
    StringBuilder text =
        new StringBuilder("redis { url = \"redis://unused\", namespace = n }\nrules {\n");
    for (String rule : rules) {
      if (rule.startsWith("time-zone")) {
        text.insert(0, rule + "\n");
        continue;
      }
      String[] parts = rule.split(":", 2);
      text.append("%s { method = \"a.B.c\", %s }\n".formatted(parts[0], parts[1]));
    }
    try {
      Path file = Files.writeString(Files.createTempFile("rules", ".conf"), text + "}");
      try {
        return RulesFile.read(file, Kinds.all(line -> {})).rules();
      } finally {
        Files.delete(file);
      }
    } catch (IOException | InvalidRulesException e) {
      throw new AssertionError(e);
    }
  }

  void reload(String... rules) {
    gate.load(parse(rules));
    advance(Duration.ZERO);
  }

  public long now() {
    return virtual.now();
  }

  Limiter limiter(String name) {
    return gate.limiters().stream().filter(l -> l.rule().name().equals(name)).findAny().get();
  }

  /** Makes a call that all rules match. */
  public Attempt call(Object... arguments) {
    return start(gate.limiters(), Rule.FOREVER, arguments);
  }

  /** Makes a call that only the named rules match. */
  Attempt callUnder(String names, Object... arguments) {
    return start(
        Arrays.stream(names.split(" ")).map(this::limiter).toList(), Rule.FOREVER, arguments);
  }

  Attempt callWithin(Duration timeout, Object... arguments) {
    return start(gate.limiters(), timeout.toNanos(), arguments);
  }

  /** Makes that many calls, ends those that go, and returns how many did. */
  public int passing(int calls, Object... arguments) {
    int passed = 0;
    for (int i = 0; i < calls; i++) {
      Attempt attempt = call(arguments);
      if (attempt.went()) {
        passed++;
        attempt.end();
      }
    }
    return passed;
  }

  /** Moves on to a time such as {@code 2024-03-31T01:00+01:00}. */
  void advanceTo(String time) {
    advance(
        Duration.between(Instant.EPOCH.plusNanos(now()), OffsetDateTime.parse(time).toInstant()));
  }

  public void advance(Duration time) {
    virtual.advanceTo(now() + time.toNanos());
  }

  Attempt start(List<Limiter> limiters, long timeout, Object... arguments) {
    return start(limiters, timeout, new MethodCall("a.B.c", null, arguments));
  }

  Attempt start(List<Limiter> limiters, long timeout, Call call) {
    Attempt attempt = new Attempt(virtual.arrive(limiters, call));
    attempt.passage.enter(timeout, attempt::noteDecision);
    advance(Duration.ZERO);
    return attempt;
  }

  /** One call and what became of it. */
  public final class Attempt {
    final Admission admission;
    Refusal refusal;
    private final Passage passage;
    private Long decidedAt;

    Attempt(Passage passage) {
      this.passage = passage;
      this.admission = passage.admission;
    }

    boolean went() {
      return decidedAt != null && refusal == null;
    }

    boolean waits() {
      return decidedAt == null;
    }

    /** Returns the milliseconds from the start of the test until the call went. */
    long wentAt() {
      assertThat(went()).as("the call went").isTrue();
      return decidedAt();
    }

    long decidedAt() {
      return Duration.ofNanos(decidedAt - ORIGIN).toMillis();
    }

    void end() {
      admission.release();
      advance(Duration.ZERO);
    }

    void end(Outcome outcome) {
      admission.report(outcome);
      end();
    }

    void interrupt() {
      passage.stop(Refusal.Reason.INTERRUPTED);
      advance(Duration.ZERO);
    }

    private void noteDecision() {
      refusal = passage.refusal();
      decidedAt = now();
    }
  }
}
