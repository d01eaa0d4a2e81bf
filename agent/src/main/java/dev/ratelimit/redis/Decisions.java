package dev.ratelimit.redis;

import dev.ratelimit.gate.Answer;
import dev.ratelimit.gate.Query;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Puts queries to the deciding script, on one finding of the servers. */
final class Decisions {
  final Servers servers;
  private final RedisStore store;
  private final Shuttle shuttle = new Shuttle(this::run);

  Decisions(RedisStore store, Servers servers) {
    this.store = store;
    this.servers = servers;
  }

  /**
   * Takes a permit of a scratch key and gives it back. That shows that the server runs the script,
   * and no call has to wait while this JVM loads what it needs.
   */
  void rehearse() throws IOException {
    double takenAt = rehearse(Query.Action.TAKE, 0);
    rehearse(Query.Action.REFUND, takenAt);
  }

  private double rehearse(Query.Action action, double at) throws IOException {
    Reply reply = new Reply();
    List<byte[]> scratch = Collections.singletonList(store.names.record("", ""));
    servers.run(
        store.decide, scratch, Collections.singletonList(Wire.rehearsal(action, at)), reply);
    return ByteBuffer.wrap((byte[]) reply.await(servers.patience)).getDouble();
  }

  void ask(List<Query> queries, Runnable whenDone) {
    if (!servers.isCluster()) {
      shuttle.take(errand(queries, whenDone));
      return;
    }
    // A cluster's script may touch one slot only. So all are asked at once, and undone if need be.
    Runnable whenOneIsDone =
        atLastOf(
            queries.size(),
            () -> {
              undoUnlessAllGranted(queries);
              whenDone.run();
            });
    for (Query query : queries) {
      Errand alone = errand(Collections.singletonList(query), whenOneIsDone);
      run(Collections.singletonList(alone), () -> {});
    }
  }

  /** Returns what does the work when it is run for the last of so many times. */
  static Runnable atLastOf(int times, Runnable work) {
    AtomicInteger open = new AtomicInteger(times);
    return () -> {
      if (open.decrementAndGet() == 0) {
        work.run();
      }
    };
  }

  private Errand errand(List<Query> queries, Runnable whenDone) {
    return new Errand(queries, whenDone, store.names, store.heartbeat.serverTime());
  }

  private void run(List<Errand> errands, Runnable afterwards) {
    List<byte[]> keys = new ArrayList<>();
    List<byte[]> arguments = new ArrayList<>();
    for (Errand errand : errands) {
      Collections.addAll(keys, errand.keys);
      Collections.addAll(arguments, errand.arguments);
    }
    store.health.scriptCalls.increment();
    servers.run(
        store.decide,
        keys,
        arguments,
        reply -> {
          read(reply, errands);
          afterwards.run();
          errands.forEach(errand -> errand.whenDone.run());
        });
  }

  private void read(@Nullable Object reply, List<Errand> errands) {
    if (reply instanceof byte[]) {
      ByteBuffer answers = ByteBuffer.wrap((byte[]) reply);
      errands.forEach(errand -> Wire.read(answers, errand.queries));
    } else {
      store.fail(
          servers, reply instanceof Exception ? Health.cause((Exception) reply) : "no answer");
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
}
