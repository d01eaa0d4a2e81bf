package dev.ratelimit.httpserver;

import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Suite;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * What http-server rules promise on any stack that serves the shop at /shop, whatever its logins.
 */
abstract class ShopSuite
    implements Suite,
        KeyContract,
        ClientAddressContract,
        RefusalContract,
        DispatchContract,
        WaitingContract,
        OutcomeContract {
  private Visitor visitor;

  @Override
  public String settings() {
    return "trusted-proxies = [\"127.0.0.1\", \"10.0.0.0/8\"]";
  }

  @BeforeEach
  void enter(Jvm jvm) {
    visitor = Visitor.of(jvm);
  }

  @AfterEach
  void leave() {
    if (visitor != null) {
      visitor.release();
    }
  }

  @Override
  public Visitor visitor() {
    return visitor;
  }
}
