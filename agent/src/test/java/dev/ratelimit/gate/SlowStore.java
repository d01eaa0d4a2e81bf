package dev.ratelimit.gate;

import dev.ratelimit.rule.RedisSettings.OnFailure;
import dev.ratelimit.rule.Rule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A shared store that answers what the test says, when the test says. */
final class SlowStore implements SharedStore {
  static final Duration TIMEOUT = Duration.ofMillis(50);

  /** The refunds and blocks, and the takes that have yet to be answered. */
  final List<Query> told = new CopyOnWriteArrayList<>();

  final Queue<Question> open = new ConcurrentLinkedQueue<>();
  volatile Consumer<Query> onTheWay = query -> {};
  boolean up = true;
  long epoch;
  int instances = 1;
  private long time;

  record Question(List<Query> queries, Runnable whenDone) {}

  /** Answers the oldest question. Unless the test changes the answers, they grant the cost. */
  List<Query> answer(Consumer<Answer> change) {
    Question question = open.remove();
    for (Query query : question.queries()) {
      Answer answer = new Answer();
      answer.at = ++time;
      answer.granted = query.amount + query.extra;
      answer.used = new double[query.limits.size()];
      change.accept(answer);
      query.answer = answer;
    }
    question.whenDone().run();
    return new ArrayList<>(question.queries());
  }

  @Override
  public void ask(List<Query> queries, Runnable whenDone) {
    queries.forEach(onTheWay);
    if (!up) {
      whenDone.run();
    } else if (queries.get(0).action == Query.Action.TAKE) {
      open.add(new Question(queries, whenDone));
    } else {
      told.addAll(queries);
    }
  }

  @Override
  public boolean isUp() {
    return up;
  }

  @Override
  public long epoch() {
    return epoch;
  }

  @Override
  public int instances() {
    return instances;
  }

  @Override
  public long timeout() {
    return TIMEOUT.toNanos();
  }

  @Override
  public OnFailure onFailure() {
    return OnFailure.LOCAL;
  }

  @Override
  public void giveUp() {
    up = false;
    while (!open.isEmpty()) {
      open.remove().whenDone().run();
    }
  }

  @Override
  public int reset(Rule rule, Collection<String> keys) {
    throw new UnsupportedOperationException("the gate resets nothing by itself");
  }
}
