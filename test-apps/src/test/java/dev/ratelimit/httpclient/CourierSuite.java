package dev.ratelimit.httpclient;

import com.acme.courier.Courier;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Suite;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Runs the courier with one client, and gives each test a partner that no connection leads to. */
abstract class CourierSuite implements Suite {
  private Sender sender;

  /** Names the client's class as the argument, and adds its libraries. */
  abstract void stack(Launch launch);

  @Override
  public final void application(Launch launch) {
    stack(launch.main(Courier.class).options(Certificate.trust()));
  }

  @BeforeEach
  final void startPartner(Jvm jvm) {
    sender = new Sender(jvm, Partner.plain());
  }

  @AfterEach
  final void stopPartner() {
    partner().close();
  }

  public final Sender courier() {
    return sender;
  }

  public final Partner partner() {
    return sender.partner();
  }
}
