package dev.ratelimit.redis;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.gate.Gate;
import dev.ratelimit.log.Faults;
import dev.ratelimit.log.Log;
import dev.ratelimit.rule.RedisSettings;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Gives the gate the store that the rules file asks for. Without one, no more of it is loaded. */
public final class Redis {
  private final Gate gate;
  private final Log log;
  private final Faults faults;
  private final String identity = Long.toHexString(new Random().nextLong());
  private volatile @Nullable RedisStore store;
  private boolean mayConnect;

  /** Makes it, without a store. */
  public Redis(Gate gate, Log log, Faults faults) {
    this.gate = gate;
    this.log = log;
    this.faults = faults;
  }

  /** Has the rules that {@code load} puts to work share these servers, and drops any others. */
  public synchronized void use(@Nullable RedisSettings settings, Runnable load) {
    RedisStore old = store;
    if (Objects.equals(settings, old == null ? null : old.health.settings)) {
      load.run();
      return;
    }
    RedisStore next =
        settings == null
            ? null
            : new RedisStore(
                new Health(settings, log, old == null ? null : old.health),
                identity,
                faults,
                this::catchUp);
    store = next;
    gate.share(next);
    if (next != null && mayConnect) {
      next.start();
    }
    try {
      load.run();
    } finally {
      if (old != null) {
        old.close();
      }
    }
  }

  /** Lets it use the network, which it leaves alone while the agent starts. */
  public synchronized void start() {
    mayConnect = true;
    RedisStore waiting = store;
    if (waiting != null) {
      waiting.start();
    }
  }

  /** Returns how Redis is doing, or null if no rule needs it. */
  public @Nullable Health health() {
    RedisStore now = store;
    return now == null ? null : now.health;
  }

  public void close() {
    use(null, () -> {});
  }

  private void catchUp() {
    Caller.unseenThreads("redis-catch-up").newThread(() -> loadedGate().catchUp()).start();
  }

  /** A store can be up before {@link #use} has moved the rules over to it. */
  private synchronized Gate loadedGate() {
    return gate;
  }
}
