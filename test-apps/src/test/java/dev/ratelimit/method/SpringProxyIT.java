package dev.ratelimit.method;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.workshop.Proxies;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Suite;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call through proxies is one call. */
@OnJava({8, 25})
class SpringProxyIT implements Suite {
  @Override
  public void application(Launch launch) {
    String version = launch.java().version() == 8 ? "5.3.39" : "7.0.11";
    launch.main(Proxies.class).libraries("org.springframework:spring-aop:" + version);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCallIsChargedOnceWhicheverTypeTheRuleNames(boolean subclassing, Launch launch) {
    String rules =
        """
        rules {
          interface { method = "com.acme.workshop.Proxies$Billing.quote", key = method, limit = 3/h }
          class { method = "com.acme.workshop.Proxies$Till.charge", key = method, limit = 4/h }
          wildcard { method = "com.acme.workshop.*.refund", limit = 5/h, concurrency = 1 }
          all { method = "com.acme.workshop.*.refund", key = method, limit = 5/h }
        }
        """;
    Jvm jvm = launch.rules(rules).start();
    assertThat(jvm.askInt("call", "quote", subclassing)).isEqualTo(3);
    assertThat(jvm.askInt("call", "charge", subclassing)).isEqualTo(4);
    assertThat(jvm.askInt("call", "refund", subclassing)).isEqualTo(5);
  }
}
