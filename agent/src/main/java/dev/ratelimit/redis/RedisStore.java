package dev.ratelimit.redis;

import dev.ratelimit.gate.Answer;
import dev.ratelimit.gate.Query;
import dev.ratelimit.gate.SharedStore;
import dev.ratelimit.log.Faults;
import dev.ratelimit.rule.RedisSettings;
import dev.ratelimit.rule.Rule;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The shared store in Redis, under one version of the settings. */
final class RedisStore implements SharedStore {
  private static final AtomicLong EPOCHS = new AtomicLong();

  final Script decide = new Script("clock " + Script.DECIDING);
  final Health health;
  final Heartbeat heartbeat;
  private final RedisSettings settings;
  private final KeyNames names;
  private final Keeper keeper;
  private final Runnable whenUp;

  /** The servers, while they can be asked. */
  private final AtomicReference<@Nullable Servers> current = new AtomicReference<>();

  /** The calls that wait, each up to the timeout, for the first connection. */
  private final Queue<Runnable> early = new ConcurrentLinkedQueue<>();

  private volatile boolean starting = true;
  private volatile long epoch;

  RedisStore(Health health, String identity, Faults faults, Runnable whenUp) {
    this.health = health;
    this.settings = health.settings;
    this.names = new KeyNames(settings.namespace);
    this.heartbeat = new Heartbeat(names, identity, health);
    this.keeper = new Keeper(this, settings, faults);
    this.whenUp = whenUp;
  }

  void start() {
    keeper.start();
  }

  void close() {
    keeper.close();
    current.set(null);
    endStart();
  }

  @Override
  public boolean isUp() {
    return starting || current.get() != null;
  }

  @Override
  public long epoch() {
    return epoch;
  }

  @Override
  public int instances() {
    return health.instances();
  }

  @Override
  public long timeout() {
    return settings.timeout;
  }

  @Override
  public RedisSettings.OnFailure onFailure() {
    return settings.onFailure;
  }

  @Override
  public void ask(List<Query> queries, Runnable whenDone) {
    boolean wasStarting = starting;
    Servers servers = current.get();
    if (servers != null && servers.isCluster() && queries.size() > 1) {
      askApart(servers, queries, whenDone);
    } else if (servers != null) {
      askTogether(servers, queries, whenDone);
    } else if (wasStarting) {
      early.add(() -> ask(queries, whenDone));
      if (!starting) {
        endStart();
      }
    } else {
      whenDone.run();
    }
  }

  private void askTogether(Servers servers, List<Query> queries, Runnable whenDone) {
    health.scriptCalls.increment();
    run(
        servers,
        queries,
        reply -> {
          if (reply instanceof byte[]) {
            Wire.read((byte[]) reply, queries);
          } else {
            fail(
                servers,
                reply instanceof Exception ? Health.cause((Exception) reply) : "no answer");
          }
          whenDone.run();
        });
  }

  private void run(Servers servers, List<Query> queries, Consumer<@Nullable Object> onReply) {
    byte[][] keys = new byte[queries.size()][];
    Object[] values = new Object[keys.length];
    for (int i = 0; i < keys.length; i++) {
      Query query = queries.get(i);
      keys[i] = names.record(query.rule.name(), query.key);
      values[i] = Wire.write(query, heartbeat.serverTime());
    }
    servers.run(decide, keys, values, onReply);
  }

  /**
   * A cluster's script may touch one slot only. So all are asked at once, and undone if need be.
   */
  private void askApart(Servers servers, List<Query> queries, Runnable whenDone) {
    AtomicInteger open = new AtomicInteger(queries.size());
    for (Query query : queries) {
      askTogether(
          servers,
          Collections.singletonList(query),
          () -> {
            if (open.decrementAndGet() == 0) {
              undoUnlessAllGranted(queries);
              whenDone.run();
            }
          });
    }
  }

  private void undoUnlessAllGranted(List<Query> queries) {
    if (queries.stream().map(query -> query.answer).allMatch(a -> a != null && a.granted > 0)) {
      return;
    }
    for (Query query : queries) {
      Answer answer = query.answer;
      if (answer != null && answer.granted > 0) {
        ask(Collections.singletonList(query.refund(answer.at, answer.granted)), () -> {});
        for (int i = 0; i < answer.used.length; i++) {
          answer.used[i] = Math.max(0, answer.used[i] - (double) answer.granted);
        }
        answer.granted = 0;
      }
    }
  }

  @Override
  public void giveUp() {
    Servers servers = current.get();
    if (servers != null) {
      fail(servers, Reply.late(settings.timeout));
    }
    endStart();
  }

  @Override
  public int reset(Rule rule, @Nullable Collection<String> keys) throws IOException {
    Servers servers = current.get();
    if (servers == null) {
      String problem = health.problem();
      throw new IOException(problem == null ? "it is not connected yet" : problem);
    }
    try {
      Eraser eraser = new Eraser(servers, names, rule.name());
      return keys == null ? eraser.eraseAll() : eraser.erase(keys);
    } catch (IOException e) {
      throw new IOException(Health.cause(e), e);
    }
  }

  /** Runs the script on nothing, so that no call has to wait while this JVM loads what it needs. */
  void rehearse(Servers servers) throws IOException {
    Reply reply = new Reply();
    servers.send(names.record("", ""), reply, "EVALSHA", decide.digest, 0);
    Wire.read((byte[]) reply.await(servers.patience), Collections.emptyList());
  }

  void use(Servers servers) {
    epoch = EPOCHS.incrementAndGet();
    current.set(servers);
    endStart();
    health.connected();
    whenUp.run();
  }

  boolean uses(Servers servers) {
    return servers.equals(current.get());
  }

  /** Stops asking these servers. The first failure is the cause, and the rest follow from it. */
  void fail(Servers servers, String cause) {
    servers.failure.compareAndSet(null, cause);
    if (current.compareAndSet(servers, null)) {
      servers.close();
      keeper.wake();
    }
  }

  /** The keeper does this, so that outages and recoveries are told in order. */
  void noteOutage(Servers servers) {
    endStart();
    health.failed(String.valueOf(servers.failure.get()));
  }

  private void endStart() {
    starting = false;
    for (Runnable call; (call = early.poll()) != null; ) {
      call.run();
    }
  }
}
