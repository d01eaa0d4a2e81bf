package dev.ratelimit.gate;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.rule.RedisSettings;
import dev.ratelimit.rule.Rule;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IZ_Result;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.J_Result;

/** Each permit that the shared store grants lets exactly one call go, or goes back to the store. */
public final class ShareStress {
  private static final Rule RULE = Rig.rules("r: limit = 7/h, store = redis").get(0);
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final String SEVEN_WENT = "As many calls went as the store had permits.";

  /** One for all runs, since it has a thread. */
  private static final Timer TIMER = new Timer(Rig.FAULTS);

  private ShareStress() {}

  /** A store of seven permits, which it hands out in batches of three, and a rule that uses it. */
  private static final class Fleet implements SharedStore {
    final Rig rig = new Rig(List.of());
    final Sharing sharing = new Sharing(this, rig.gate.clock, TIMER);
    final List<Limiter> limiters = List.of(new Limiter(RULE, sharing, rig.gate, new Tally()));
    final AtomicLong left = new AtomicLong(7);
    final Queue<Runnable> unanswered = new ConcurrentLinkedQueue<>();
    private final AtomicLong time = new AtomicLong();
    volatile boolean up = true;
    boolean answersAtOnce = true;

    int passing(int calls) {
      int went = 0;
      for (int i = 0; i < calls; i++) {
        went += rig.call(limiters, "") ? 1 : 0;
      }
      return went;
    }

    @Override
    public void ask(List<Query> queries, Runnable whenDone) {
      queries.forEach(this::answer);
      if (answersAtOnce) {
        whenDone.run();
      } else {
        unanswered.add(whenDone);
      }
    }

    private void answer(Query query) {
      Answer answer = new Answer();
      answer.at = time.incrementAndGet();
      answer.used = new double[1];
      if (query.action == Query.Action.REFUND) {
        left.addAndGet(query.amount);
      } else {
        answer.granted = Math.min(3, left.getAndUpdate(now -> Math.max(0, now - 3)));
        answer.wait = answer.granted == 0 ? Duration.ofHours(1).toNanos() : 0;
      }
      query.answer = answer;
    }

    @Override
    public boolean isUp() {
      return up;
    }

    @Override
    public long epoch() {
      return 0;
    }

    @Override
    public int instances() {
      return 1;
    }

    @Override
    public long timeout() {
      return TIMEOUT.toNanos();
    }

    @Override
    public RedisSettings.OnFailure onFailure() {
      return RedisSettings.OnFailure.REJECT;
    }

    @Override
    public void giveUp() {
      up = false;
    }

    @Override
    public int reset(Rule rule, @Nullable Collection<String> keys) {
      throw new UnsupportedOperationException("the gate resets nothing by itself");
    }
  }

  /** The calls find no stock and both get a batch, or they find one permit or two. */
  @JCStressTest
  @Outcome(id = "7", expect = ACCEPTABLE, desc = SEVEN_WENT)
  @State
  public static class CallAgainstCall {
    private final Fleet fleet = new Fleet();
    private final AtomicInteger went =
        new AtomicInteger(fleet.passing(ThreadLocalRandom.current().nextInt(3)));

    @Actor
    public void first() {
      went.addAndGet(fleet.passing(1));
    }

    @Actor
    public void second() {
      went.addAndGet(fleet.passing(1));
    }

    @Arbiter
    public void after(I_Result r) {
      r.r1 = went.get() + fleet.passing(7);
    }
  }

  /** The refund finds its own batch in stock, or the next. */
  @JCStressTest
  @Outcome(id = "7", expect = ACCEPTABLE, desc = SEVEN_WENT)
  @State
  public static class RefundAgainstNextBatch {
    private final Fleet fleet = new Fleet();
    private final Admission held;
    private int went;

    public RefundAgainstNextBatch() {
      Visit visit = fleet.rig.begin(fleet.limiters, "");
      visit.enter(Rig.callOf(""), null);
      held = visit.outlive();
      went = fleet.passing(2);
    }

    @Actor
    public void call() {
      went += fleet.passing(1);
    }

    @Actor
    public void refund() {
      Rig.dawdle();
      held.refund();
    }

    @Arbiter
    public void after(I_Result r) {
      r.r1 = went + fleet.passing(7);
    }
  }

  @JCStressTest
  @Outcome(
      id = "1, true",
      expect = ACCEPTABLE,
      desc = "The call went, without sleeping out the timeout.")
  @State
  public static class ParkAgainstAnswer {
    private final Fleet fleet = new Fleet();

    public ParkAgainstAnswer() {
      fleet.answersAtOnce = false;
    }

    @Actor
    public void call(IZ_Result r) {
      long start = System.nanoTime();
      r.r1 = fleet.passing(1);
      r.r2 = System.nanoTime() - start < TIMEOUT.toNanos();
    }

    @Actor
    public void answer() {
      while (fleet.unanswered.isEmpty()) {
        Thread.onSpinWait();
      }
      Rig.dawdle();
      fleet.unanswered.remove().run();
    }
  }

  @JCStressTest
  @Outcome(id = "8", expect = ACCEPTABLE, desc = "The store got the refund, once.")
  @State
  public static class RefundAgainstRecovery {
    private final Fleet fleet = new Fleet();
    private final Query refund = new Query(Query.Action.REFUND, RULE, "", RULE.limits(), 1);

    public RefundAgainstRecovery() {
      fleet.up = false;
    }

    @Actor
    public void refund() {
      Rig.dawdle();
      fleet.sharing.refund(refund);
    }

    @Actor
    public void recover() {
      fleet.up = true;
      fleet.sharing.catchUp(List.of());
    }

    @Arbiter
    public void after(J_Result r) {
      r.r1 = fleet.left.get();
    }
  }
}
