package com.acme.boxoffice;

import com.acme.console.Console;
import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;

/** Methods of many return types and ways to fail. */
public final class Till {
  private final AtomicInteger runs = new AtomicInteger();
  private final CompletableFuture<Boolean> settled = new CompletableFuture<>();

  /** An exception of the application's own, with no message. */
  static final class Closed extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Closed() {}
  }

  public static void main(String[] arguments) throws IOException {
    Console.serve(new Till());
  }

  public int runs() {
    return runs.get();
  }

  public static long count(String rule) {
    return 1;
  }

  public Optional<BigDecimal> price(String rule) {
    return Optional.of(BigDecimal.ONE);
  }

  public OptionalInt row(String rule) {
    return OptionalInt.of(1);
  }

  public OptionalLong ticket(String rule) {
    return OptionalLong.of(1);
  }

  public OptionalDouble discount(String rule) {
    return OptionalDouble.of(1);
  }

  public Map<String, List<DayOfWeek>> days(String rule) {
    return Collections.emptyMap();
  }

  public String print(String rule) throws IOException {
    return "printed";
  }

  public boolean awaitRefund(String rule) {
    return refund(rule).toCompletableFuture().join();
  }

  private CompletionStage<Boolean> refund(String rule) {
    return CompletableFuture.completedFuture(!rule.isEmpty());
  }

  /** Throws for a card that is called {@code broken}, and finds no holder for {@code unknown}. */
  public String holderOf(String card) {
    runs.incrementAndGet();
    if (card.equals("broken")) {
      throw new NumberFormatException(card);
    }
    return card.equals("unknown") ? null : "holder of " + card;
  }

  /** Gives a stage that fails, for a card that is called {@code broken}, once it is settled. */
  public CompletableFuture<String> charge(String card) {
    return settled.thenApply(any -> holderOf(card));
  }

  public boolean isChargeRefused(String card) {
    return charge(card).isCompletedExceptionally();
  }

  public void settle() {
    settled.complete(true);
  }

  /** Tells how many bytes this thread allocates for so many calls, after a first one. */
  public long bytesAllocatedByRinging(int times) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long self = Thread.currentThread().getId();
    long total = ring(0, 1);
    long before = threads.getThreadAllocatedBytes(self);
    while (total <= times) {
      total = ring(total, 1);
    }
    return threads.getThreadAllocatedBytes(self) - before;
  }

  private long ring(long total, long price) {
    return total + price;
  }

  public String sweep(String threadName) {
    Thread.currentThread().setName(threadName);
    return swept();
  }

  private String swept() {
    return "swept";
  }
}
