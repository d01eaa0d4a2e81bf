package dev.ratelimit.redis;

import dev.ratelimit.gate.Query;
import dev.ratelimit.gate.SharedStore;
import dev.ratelimit.log.Faults;
import dev.ratelimit.rule.RedisSettings;
import dev.ratelimit.rule.Rule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The shared store in Redis, under one version of the settings. */
final class RedisStore implements SharedStore {
  private static final List<Runnable> NONE = Collections.emptyList();

  final Script decide = new Script("clock " + Script.DECIDING);
  final Health health;
  final Heartbeat heartbeat;
  private final RedisSettings settings;
  final KeyNames names;
  private final Keeper keeper;
  private final Runnable whenUp;

  /** Null while the servers cannot be asked. */
  private final AtomicReference<@Nullable Decisions> current = new AtomicReference<>();

  /** The calls that wait, each up to the timeout, for the first connection. Null after that. */
  private final AtomicReference<@Nullable List<Runnable>> early = new AtomicReference<>(NONE);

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
    return early.get() != null || current.get() != null;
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
    // No monitor, as the caller may hold the lock of a cell.
    for (List<Runnable> waiting; (waiting = early.get()) != null; ) {
      List<Runnable> more = new ArrayList<>(waiting);
      more.add(() -> askNow(queries, whenDone));
      if (early.compareAndSet(waiting, more)) {
        return;
      }
    }
    askNow(queries, whenDone);
  }

  private void askNow(List<Query> queries, Runnable whenDone) {
    Decisions decisions = current.get();
    if (decisions == null) {
      whenDone.run();
    } else {
      decisions.ask(queries, whenDone);
    }
  }

  @Override
  public void giveUp() {
    Decisions decisions = current.get();
    if (decisions != null) {
      fail(decisions.servers, Reply.late(settings.timeout));
    }
    endStart();
  }

  @Override
  public int reset(Rule rule, @Nullable Collection<String> keys) throws IOException {
    Decisions decisions = current.get();
    if (decisions == null) {
      String problem = health.problem();
      throw new IOException(problem == null ? "it is not connected yet" : problem);
    }
    try {
      Eraser eraser = new Eraser(decisions.servers, names, rule.name());
      return keys == null ? eraser.eraseAll() : eraser.erase(keys);
    } catch (IOException e) {
      throw new IOException(Health.cause(e), e);
    }
  }

  void use(Decisions decisions, long marks) {
    epoch = marks;
    current.set(decisions);
    endStart();
    health.connected();
    whenUp.run();
  }

  boolean uses(Servers servers) {
    Decisions decisions = current.get();
    return decisions != null && decisions.servers.equals(servers);
  }

  /** Stops asking these servers. The first failure is the cause, and the rest follow from it. */
  void fail(Servers servers, String cause) {
    servers.failure.compareAndSet(null, cause);
    Decisions decisions = current.get();
    if (decisions != null
        && decisions.servers.equals(servers)
        && current.compareAndSet(decisions, null)) {
      servers.close();
      keeper.wake();
    }
  }

  /** The keeper does this, so that outages and recoveries are told in order. */
  void noteOutage(Servers servers) {
    endStart();
    String cause = String.valueOf(servers.failure.get());
    boolean wantsPassword = cause.contains("NOAUTH") || cause.contains("unauthenticated");
    health.failed(wantsPassword ? "it wants a password, as in redis://:PASSWORD@host" : cause);
  }

  /** The early calls go first, as a later one may depend on what they tell. */
  private synchronized void endStart() {
    while (early.get() != null && !early.compareAndSet(NONE, null)) {
      Objects.requireNonNull(early.getAndSet(NONE)).forEach(Runnable::run);
    }
  }
}
