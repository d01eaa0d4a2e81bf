package dev.ratelimit.redis;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.ratelimit.gate.Rig;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;
import org.openjdk.jcstress.infra.results.LZ_Result;
import org.openjdk.jcstress.infra.results.L_Result;
import org.openjdk.jcstress.infra.results.Z_Result;

/** The store goes up and down once, whichever threads tell it to. It opens no connection here. */
public final class RedisStoreStress {
  private RedisStoreStress() {}

  private static RedisStore newStore() {
    return new RedisStore(
        new Health(LinkStress.SETTINGS, line -> {}, null), "jvm", Rig.FAULTS, () -> {});
  }

  private static Servers useNewServers(RedisStore store) {
    Servers servers = new Servers(LinkStress.SETTINGS, List.of());
    store.use(new Decisions(store, servers), 0);
    return servers;
  }

  @JCStressTest
  @Outcome(id = "1", expect = ACCEPTABLE, desc = "The call heard once that there is no answer.")
  @State
  public static class AskAgainstFailedStart {
    private final RedisStore store = newStore();
    private final AtomicInteger heard = new AtomicInteger();

    @Actor
    public void ask() {
      store.ask(List.of(), heard::incrementAndGet);
    }

    @Actor
    public void giveUp() {
      store.giveUp();
    }

    @Arbiter
    public void after(I_Result r) {
      r.r1 = heard.get();
    }
  }

  @JCStressTest
  @Outcome(id = "early late", expect = ACCEPTABLE, desc = "The call that had waited went first.")
  @State
  public static class AskAgainstEndOfStart {
    private final RedisStore store = newStore();
    private final Queue<String> order = new ConcurrentLinkedQueue<>();

    public AskAgainstEndOfStart() {
      store.ask(List.of(), () -> order.add("early"));
    }

    @Actor
    public void ask() {
      store.ask(List.of(), () -> order.add("late"));
    }

    @Actor
    public void endStart() {
      store.giveUp();
    }

    @Arbiter
    public void after(L_Result r) {
      r.r1 = String.join(" ", order);
    }
  }

  @JCStressTest
  @Outcome(
      id = "true",
      expect = ACCEPTABLE,
      desc = "A late failure of the old servers left the new ones in use.")
  @State
  public static class FailAgainstRecovery {
    private final RedisStore store = newStore();
    private final Servers old = useNewServers(store);
    private final Decisions next =
        new Decisions(store, new Servers(LinkStress.SETTINGS, List.of()));

    @Actor
    public void fail() {
      store.fail(old, "late");
    }

    @Actor
    public void recover() {
      store.use(next, 0);
    }

    @Arbiter
    public void after(Z_Result r) {
      r.r1 = store.uses(next.servers);
    }
  }

  @JCStressTest
  @Outcome(
      id = {"aa, false", "bb, false"},
      expect = ACCEPTABLE,
      desc = "Both saw one cause, and the store is down.")
  @State
  public static class FailAgainstFail {
    private final RedisStore store = newStore();
    private final Servers servers = useNewServers(store);
    private String seenByFirst = "";
    private String seenBySecond = "";

    @Actor
    public void first() {
      seenByFirst = causeAfter("a");
    }

    @Actor
    public void second() {
      seenBySecond = causeAfter("b");
    }

    @Arbiter
    public void after(LZ_Result r) {
      r.r1 = seenByFirst + seenBySecond;
      r.r2 = store.isUp();
    }

    private String causeAfter(String failure) {
      store.fail(servers, failure);
      return String.valueOf(servers.failure.get());
    }
  }
}
