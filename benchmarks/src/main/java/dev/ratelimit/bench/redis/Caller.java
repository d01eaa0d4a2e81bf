package dev.ratelimit.bench.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A JVM that calls as fast as it can. For each line {@code CONTENDER THREADS KEYS FROM UNTIL} it
 * starts at once, and prints the decisions and admissions between those times of day.
 */
public final class Caller {
  private Caller() {}

  private record Count(long decided, long admitted) {}

  /** The argument is the server's port. */
  public static void main(String[] arguments) throws IOException {
    BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String order = orders.readLine(); order != null; order = orders.readLine()) {
      String[] words = order.split(" ", -1);
      int threads = Integer.parseInt(words[1]);
      Predicate<String> decider =
          Contender.valueOf(words[0]).decider(Integer.parseInt(arguments[0]), threads);
      String[] keys =
          IntStream.range(0, Integer.parseInt(words[2]))
              .mapToObj(id -> "user-" + id)
              .toArray(String[]::new);
      List<CompletableFuture<Count>> counts = new ArrayList<>();
      for (int i = 0; i < threads; i++) {
        counts.add(
            CompletableFuture.supplyAsync(
                () -> {
                  callUntil(Long.parseLong(words[3]), decider, keys);
                  return callUntil(Long.parseLong(words[4]), decider, keys);
                },
                work -> new Thread(work).start()));
      }
      System.out.println(
          counts.stream().mapToLong(count -> count.join().decided()).sum()
              + " "
              + counts.stream().mapToLong(count -> count.join().admitted()).sum());
    }
  }

  private static Count callUntil(long end, Predicate<String> decider, String[] keys) {
    long decided = 0;
    long admitted = 0;
    for (; System.currentTimeMillis() < end; decided++) {
      admitted += decider.test(keys[ThreadLocalRandom.current().nextInt(keys.length)]) ? 1 : 0;
    }
    return new Count(decided, admitted);
  }
}
