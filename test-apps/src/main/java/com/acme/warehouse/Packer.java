package com.acme.warehouse;

import com.acme.console.Console;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import javax.management.ObjectName;

/** Counts the calls that reach it, and tells what its JVM holds. It also runs alone. */
public class Packer {
  private final Map<String, Integer> packed = new ConcurrentHashMap<>();
  private final AtomicInteger packing = new AtomicInteger();
  private final AtomicInteger mostAtOnce = new AtomicInteger();
  private final Semaphore couriers = new Semaphore(0);

  public static void main(String[] arguments) throws Exception {
    Console.serve(new Packer());
  }

  /** Packs a parcel. One for the tenant "slow" is not done until {@link #collect}. */
  public String pack(String tenant) {
    mostAtOnce.accumulateAndGet(packing.incrementAndGet(), Math::max);
    packed.merge(tenant, 1, Integer::sum);
    if (tenant.equals("slow")) {
      couriers.acquireUninterruptibly();
    }
    LockSupport.parkNanos(2_000_000);
    packing.decrementAndGet();
    return "packed";
  }

  public void collect() {
    couriers.release();
  }

  public int packed(String tenant) {
    return packed.getOrDefault(tenant, 0);
  }

  public int mostAtOnce() {
    return mostAtOnce.get();
  }

  public String threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .collect(Collectors.joining("\n"));
  }

  /** Collects garbage, and counts the live objects by class. */
  public String histogram() throws Exception {
    return (String)
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()});
  }
}
