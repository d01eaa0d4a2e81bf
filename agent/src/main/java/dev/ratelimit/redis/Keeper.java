package dev.ratelimit.redis;

import dev.ratelimit.gate.Caller;
import dev.ratelimit.log.Faults;
import dev.ratelimit.rule.RedisSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import redis.clients.jedis.HostAndPort;

/** The thread that connects, watches the servers, and after a failure tries until they are back. */
final class Keeper {
  private static final long BEAT = TimeUnit.SECONDS.toNanos(1);

  private final RedisStore store;
  private final RedisSettings settings;
  private final Faults faults;
  private final List<HostAndPort> informants = new ArrayList<>();
  private final Thread thread = Caller.unseenThreads("redis").newThread(this::run);
  private final Backoff backoff = new Backoff();
  private volatile boolean closed;

  Keeper(RedisStore store, RedisSettings settings, Faults faults) {
    this.store = store;
    this.settings = settings;
    this.faults = faults;
    settings.addresses.forEach(each -> informants.add(new HostAndPort(each.host, each.port)));
  }

  void start() {
    thread.start();
  }

  /** Has it look at once whether the store has given up on the servers. */
  void wake() {
    LockSupport.unpark(thread);
  }

  void close() {
    closed = true;
    thread.interrupt();
  }

  private void run() {
    for (boolean first = true; !closed; first = false) {
      Servers servers = new Servers(settings, informants);
      try {
        connect(servers, first);
        backoff.connected(System.nanoTime());
        watch(servers);
      } catch (IOException e) {
        store.fail(servers, Health.cause(e));
      } catch (RuntimeException | Error fault) {
        faults.report("talking to Redis", fault);
        store.fail(servers, "a fault in the agent");
      } finally {
        servers.close();
      }
      if (!closed) {
        store.noteOutage(servers);
        pause(backoff.afterFailure(System.nanoTime()), () -> true);
      }
    }
  }

  private void connect(Servers servers, boolean first) throws IOException {
    Heartbeat heartbeat = store.heartbeat;
    servers.locate();
    for (Link master : servers.masters()) {
      // A server that wants a password says so to a short command, but hangs up on a long one.
      servers.call(master, "TIME");
      for (Script script : new Script[] {store.decide, heartbeat.script}) {
        script.digest = (byte[]) servers.call(master, "SCRIPT", "LOAD", script.text);
      }
    }
    if (!first) {
      heartbeat.expectOthersBack();
    }
    long marks = heartbeat.beat(servers, servers.patience);
    Decisions decisions = new Decisions(store, servers);
    decisions.rehearse();
    if (!first) {
      // A server that answers, but too slowly, would fail the next call.
      heartbeat.beat(servers, settings.timeout);
    }
    store.use(decisions, marks);
  }

  private void watch(Servers servers) throws IOException {
    while (pause(BEAT, () -> store.uses(servers))) {
      servers.locate();
      store.heartbeat.beat(servers, servers.patience);
    }
  }

  /** Waits that long while the condition holds, and returns whether it still does. */
  private boolean pause(long nanos, BooleanSupplier condition) {
    long end = System.nanoTime() + nanos;
    while (!closed && condition.getAsBoolean()) {
      long left = end - System.nanoTime();
      if (left <= 0) {
        return true;
      }
      LockSupport.parkNanos(this, left);
      Thread.interrupted();
    }
    return false;
  }
}
