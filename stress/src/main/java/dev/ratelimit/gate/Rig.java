package dev.ratelimit.gate;

import dev.ratelimit.kind.Kinds;
import dev.ratelimit.kind.method.MethodCall;
import dev.ratelimit.log.Faults;
import dev.ratelimit.rule.Call;
import dev.ratelimit.rule.Counting;
import dev.ratelimit.rule.InvalidRulesException;
import dev.ratelimit.rule.Rule;
import dev.ratelimit.rule.RuleSet;
import dev.ratelimit.rule.RulesFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A gate whose clock stands still and whose alarm rings only when a test says so. */
public final class Rig {
  static final long ORIGIN = 1_700_000_000_000_000_000L;
  public static final Faults FAULTS = new Faults(System.err::println);

  public final Gate gate = new Gate(this::now, FAULTS, (nanos, work) -> setAlarm(work));
  private volatile long now = ORIGIN;
  private final Queue<Runnable> alarms = new ConcurrentLinkedQueue<>();

  /** Exact only while a single thread calls. */
  private int clockReads;

  public Rig(List<Rule> rules) {
    gate.load(rules);
  }

  /** Each rule is {@code "NAME: SETTINGS"}, about a method whose first argument is the key. */
  public static List<Rule> rules(String... rules) {
    StringBuilder text = new StringBuilder();
    for (String rule : rules) {
      String[] parts = rule.split(":", 2);
      text.append("%s { method = \"a.B.c\", %s }\n".formatted(parts[0], parts[1]));
    }
    return file(text.toString()).rules();
  }

  /** Reads a file with these rules, and the address of a Redis that is never called. */
  public static RuleSet file(String rules) {
    String text =
        """
        time-zone = UTC
        redis { url = "redis://127.0.0.1", namespace = n }
        rules { %s }
        """;
    try {
      Path file = Files.writeString(Files.createTempFile("rules", ".conf"), text.formatted(rules));
      try {
        return RulesFile.read(file, Kinds.all(line -> {}));
      } finally {
        Files.delete(file);
      }
    } catch (IOException | InvalidRulesException e) {
      throw new AssertionError(e);
    }
  }

  /** Holds a short actor back by a random time, so that it meets every part of a long one. */
  public static void dawdle() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    long until = System.nanoTime() + random.nextInt(64 << random.nextInt(7));
    while (System.nanoTime() - until < 0) {
      Thread.onSpinWait();
    }
  }

  public static Call callOf(String key) {
    return new MethodCall("a.B.c", null, new Object[] {key});
  }

  /** Returns the first rule. */
  Limiter limiter() {
    return gate.limiters().get(0);
  }

  /**
   * Makes a call under all rules, and ends it. Returns whether it went. Under one rule with keys,
   * half of the calls try the shortcut first.
   */
  public boolean call(String key) {
    List<Limiter> all = gate.limiters();
    boolean tries =
        all.size() == 1 && all.get(0).keyed && ThreadLocalRandom.current().nextBoolean();
    return (tries && Shortcuts.passKey(all.get(0), key, Caller.current())) || call(all, key);
  }

  boolean call(List<Limiter> limiters, String key) {
    Visit visit = begin(limiters, key);
    boolean went = visit.enter(callOf(key), null) == null;
    visit.end();
    return went;
  }

  /** Makes a call as a hooked method with one rule does: by the shortcuts, where they serve. */
  boolean callAlone(Limiter limiter) {
    return !Shortcuts.refuse(limiter, limiter.rule())
        && (Shortcuts.pass(limiter, Caller.current()) || call(List.of(limiter), ""));
  }

  /** Makes that many calls, and returns how many went. */
  int passing(int calls, String key) {
    int went = 0;
    for (int i = 0; i < calls; i++) {
      went += call(key) ? 1 : 0;
    }
    return went;
  }

  /** Begins a call that lasts until it is released. Returns null if it is refused. */
  @Nullable Admission tryHold(String key) {
    Visit visit = begin(gate.limiters(), key);
    boolean went = visit.enter(callOf(key), null) == null;
    Admission admission = visit.outlive();
    return went ? admission : null;
  }

  public Admission hold(String key) {
    return Objects.requireNonNull(tryHold(key));
  }

  Visit begin(List<Limiter> limiters, String key) {
    Visit visit = gate.begin(Caller.current(), null);
    limiters.forEach(limiter -> visit.claim(limiter, callOf(key)));
    return visit;
  }

  /** Returns a call that has found its cells, and has yet to lock them. */
  Admission arrive(String key) {
    Admission admission = begin(gate.limiters(), key).outlive();
    admission.findCells();
    return admission;
  }

  /** Calls the first rule until a tab is open with that many left, and returns the calls made. */
  int openTab(int left) {
    Limiter limiter = limiter();
    int calls = 0;
    for (int onTab = 0; onTab < Tab.SIZE - left; calls++) {
      int before = clockReads;
      if (!Shortcuts.pass(limiter, Caller.current())) {
        throw new AssertionError("no tab was opened");
      }
      onTab += clockReads == before ? 1 : 0;
    }
    return calls;
  }

  /** Returns the permits that the meter of a rule without a key has in use. */
  long used(Limiter limiter) {
    Cell cell = limiter.store.cell(Counting.SHARED);
    double[] sum = {0};
    cell.locked(() -> cell.meter(0).tellUse(now, (at, permits) -> sum[0] += permits));
    return Math.round(sum[0]);
  }

  void moveTo(Duration sinceOrigin) {
    now = ORIGIN + sinceOrigin.toNanos();
  }

  /** Rings the oldest alarm that has not rung, if there is one. */
  void ringAlarm() {
    Runnable alarm = alarms.poll();
    if (alarm != null) {
      alarm.run();
    }
  }

  private void setAlarm(Runnable work) {
    alarms.add(work);
  }

  private long now() {
    clockReads++;
    return now;
  }
}
