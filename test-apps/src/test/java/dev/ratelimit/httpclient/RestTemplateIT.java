package dev.ratelimit.httpclient;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.courier.RestClient;
import dev.ratelimit.harness.Java;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import java.util.List;
import org.junit.jupiter.api.Test;

@OnJava({8, 25})
class RestTemplateIT extends CourierSuite {
  @Override
  void stack(Launch launch) {
    if (launch.java().version() == 8) {
      launch.libraries("org.springframework:spring-web:5.3.39", OkHttpContract.VERSION_3);
      launch.libraries("org.apache.httpcomponents:httpclient:4.5.14");
    } else {
      Apache5IT.withLibrary(launch).libraries("org.springframework:spring-web:7.1.0");
    }
    launch.arguments(RestClient.class.getName());
  }

  @Test
  @Rules("layered { http-client {}, key = path, limit = \"3/h\", concurrency = 1, max-wait = 0 }")
  void isChargedOnceThroughEachRequestFactory(Java java) {
    String third = java.version() == 8 ? "OkHttp3" : "Jdk";
    for (String factory : List.of("Simple", "HttpComponents", third)) {
      courier().passes(3, "/" + factory + " way=" + factory, "layered");
    }

    assertThat(partner().paths()).hasSize(9);
  }
}
