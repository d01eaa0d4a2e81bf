package dev.ratelimit.demo;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/**
 * Sends the same traffic to the shop twice, and prints what arrived. It runs in the project's root
 * folder, and the only difference between the two runs is one option of the shop's JVM.
 */
public final class Demo {
  private static final String AGENT = "-javaagent:agent/target/ratelimit.jar=demo/rules.conf";
  private static final int LOGINS = 200;
  private static final int ORDERS = 1000;
  private static final int PARTNER_CALLS = 50;

  private record Outcome(long refusals, Arrivals logins, Arrivals orders, Arrivals partnerCalls) {}

  private final Outcome without;
  private final Outcome with;

  private Demo(Outcome without, Outcome with) {
    this.without = without;
    this.with = with;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    System.err.println("Running the shop as it is...");
    Outcome without = run(List.of());
    System.err.println("Running the same shop with " + AGENT + "...");
    Outcome with = run(List.of(AGENT));
    new Demo(without, with).printTable();
  }

  private static Outcome run(List<String> jvmOptions) throws IOException, InterruptedException {
    try (PartnerApi partner = new PartnerApi();
        ShopProcess shop = new ShopProcess(jvmOptions, partner.address())) {
      long refusals = 0;
      for (int guess = 0; guess < LOGINS; guess++) {
        if (shop.post("/login?password=guess" + guess) == 429) {
          refusals++;
        }
      }
      shop.post("/import?rows=" + ORDERS);
      shop.post("/restock?items=" + PARTNER_CALLS);
      return new Outcome(refusals, shop.audit("logins"), shop.audit("orders"), partner.arrivals());
    }
  }

  private void printTable() {
    System.out.println();
    printLine("Traffic", "Measured where it arrives", "No agent", "With agent");
    printRow(LOGINS + " login attempts", "passwords checked", run -> run.logins().count());
    printRow("", "answers of 429", Outcome::refusals);
    printRow(ORDERS + " imported orders", "rows in the database", run -> run.orders().count());
    printRow("", "rows a second", run -> run.orders().perSecond());
    printRow(
        PARTNER_CALLS + " partner calls",
        "calls at the partner",
        run -> run.partnerCalls().count());
    printRow("", "calls a second", run -> run.partnerCalls().perSecond());
  }

  private void printRow(String traffic, String measured, ToLongFunction<Outcome> figure) {
    printLine(traffic, measured, figure.applyAsLong(without), figure.applyAsLong(with));
  }

  private static void printLine(String traffic, String measured, Object before, Object after) {
    System.out.printf(Locale.ROOT, "%-22s%-26s%10s%12s%n", traffic, measured, before, after);
  }
}
