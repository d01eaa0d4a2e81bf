package dev.ratelimit.gate;

import static java.time.Duration.ZERO;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;

/** A bench whose shared store answers when the test says. */
abstract class SharingFixture {
  final SlowStore store = new SlowStore();
  final Bench bench = new Bench();

  @AfterEach
  void endTimer() {
    bench.gate.close(ZERO);
  }

  void rules(String... rules) {
    bench.gate.share(store);
    bench.reload(rules);
  }

  List<Query> answer(Consumer<Answer> change) {
    List<Query> queries = store.answer(change);
    bench.advance(ZERO);
    return queries;
  }

  List<Query> grant() {
    return answer(unchanged -> {});
  }

  static Consumer<Answer> refuseFor(Duration wait) {
    return answer -> {
      answer.granted = 0;
      answer.wait = wait.toNanos();
    };
  }
}
