package dev.ratelimit.bench.whole;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Measures the p99 of admitted requests to an endpoint that holds one lock for 2 ms. A client sends
 * its next request at once, or after about 50 ms if it was refused.
 */
public final class LockedLatency {
  private static final List<Integer> CLIENTS = List.of(50, 100, 150);
  private static final int WARM_UPS = 2;
  private static final int ROUNDS = 5;
  private static final long ROUND_NANOS = 1_500_000_000;

  /** The start of a round, while clients connect, is not measured. */
  private static final long SETTLING_NANOS = 300_000_000;

  private static final int MEAN_BACK_OFF_MILLIS = 50;

  private final String name;
  private final Application server;
  private final List<Row> rows = CLIENTS.stream().map(Row::new).toList();
  private long admitted;
  private long refused;

  private record Row(int clients, Samples p99, Samples admitted, Samples refused) {
    Row(int clients) {
      this(clients, new Samples(), new Samples(), new Samples());
    }
  }

  /** Times are in nanoseconds. */
  private record Answer(long sentAt, long took, boolean admitted) {}

  private LockedLatency(String name, Application server) {
    this.name = name;
    this.server = server;
  }

  public static void main(String[] arguments) throws Exception {
    try (Application plain = Application.webShop(List.of());
        Application limited = Application.webShop(List.of(Application.agentWith("latency.conf")))) {
      LockedLatency without = new LockedLatency("no agent", plain);
      LockedLatency with = new LockedLatency("`concurrency = 10`", limited);
      for (int round = -WARM_UPS; round < ROUNDS; round++) {
        for (int i = 0; i < CLIENTS.size(); i++) {
          without.measure(round < 0 ? new Row(CLIENTS.get(i)) : without.rows.get(i));
          with.measure(round < 0 ? new Row(CLIENTS.get(i)) : with.rows.get(i));
        }
      }
      limited.requireCounted("admitted", with.admitted, with.admitted);
      limited.requireCounted("rejected", with.refused, with.refused);
      Table.head("Lock-bound endpoint", "Clients", "p99, ms", "Ratio", "Admitted/s", "Refused/s");
      without.print();
      with.print();
    }
  }

  private void measure(Row row) throws InterruptedException, ExecutionException {
    long from = System.nanoTime() + SETTLING_NANOS;
    List<Answer> answers = load(row.clients(), from + ROUND_NANOS);
    admitted += answers.stream().filter(Answer::admitted).count();
    refused += answers.stream().filter(answer -> !answer.admitted()).count();
    answers.removeIf(answer -> answer.sentAt() < from);
    Samples millis = new Samples();
    answers.stream().filter(Answer::admitted).forEach(each -> millis.add(each.took() / 1e6));
    long good = answers.stream().filter(Answer::admitted).count();
    row.p99().add(millis.quantile(0.99));
    row.admitted().add(good * 1e9 / ROUND_NANOS);
    row.refused().add((answers.size() - good) * 1e9 / ROUND_NANOS);
  }

  private List<Answer> load(int clients, long end) throws InterruptedException, ExecutionException {
    ExecutorService threads = Executors.newFixedThreadPool(clients);
    Callable<List<Answer>> client = () -> requestUntil(end);
    try {
      List<Answer> all = new ArrayList<>();
      for (Future<List<Answer>> answers : threads.invokeAll(Collections.nCopies(clients, client))) {
        all.addAll(answers.get());
      }
      return all;
    } finally {
      threads.shutdown();
    }
  }

  private List<Answer> requestUntil(long end) throws IOException, InterruptedException {
    List<Answer> answers = new ArrayList<>();
    try (Client client = new Client(server)) {
      for (long sent = System.nanoTime(); sent < end; sent = System.nanoTime()) {
        int status = client.get("/checkout");
        answers.add(new Answer(sent, System.nanoTime() - sent, status == 200));
        if (status == 429) {
          Thread.sleep(ThreadLocalRandom.current().nextInt(2 * MEAN_BACK_OFF_MILLIS + 1));
        } else if (status != 200) {
          throw new IOException("the endpoint answered " + status);
        }
      }
    }
    return answers;
  }

  /** The ratio is to the p99 with the fewest clients. */
  private void print() {
    for (Row row : rows) {
      Table.row(
          name,
          Integer.toString(row.clients()),
          row.p99().describe(1),
          row.p99().over(rows.get(0).p99()).describe(2),
          Long.toString(Math.round(row.admitted().median())),
          Long.toString(Math.round(row.refused().median())));
    }
  }
}
