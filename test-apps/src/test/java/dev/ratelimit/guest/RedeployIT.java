package dev.ratelimit.guest;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.tenant.Landlord;
import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jars;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Libraries;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The agent keeps nothing of an application that is gone. */
@OnJava({8, 25})
class RedeployIT implements Suite {
  @Override
  public void application(Launch launch) {
    launch.tolerating("canonical file name cache"); // Tomcat's own warning on Java 8.
    launch
        .main(Landlord.class)
        .libraries("org.apache.tomcat.embed:tomcat-embed-core:9.0.108")
        .options("-XX:SoftRefLRUPolicyMSPerMB=0", "-Dhttp.keepAlive=false")
        .tolerating("SecureRandom|--add-opens");
  }

  @Test
  void twentyDeploymentsUnderEveryKindOfRuleLeaveNoLoaderBehind(Launch launch) throws IOException {
    Path war = launch.directory().resolve("war");
    Jars.write(
        war.resolve("WEB-INF/lib/front.jar"), Map.of(), Jars.packages("com.acme.tenant.war"));
    Files.copy(
        Libraries.resolve(List.of("com.h2database:h2:2.2.224")).get(0),
        war.resolve("WEB-INF/lib/h2.jar"));
    String rules =
        """
        rules {
          in { http-server.path = /war/out, key = query.round, limit = 1/h, concurrency = 5 }
          out { http-client.path = /war/in, key = query.round, limit = 1/h, concurrency = 5 }
          sql { jdbc {}, key = url, limit = 1/h, concurrency = 5, max-wait = 0 }
          method { method = com.acme.tenant.war.Front.serve, key = arg0.name, limit = 1/h }
        }
        """;
    Jvm jvm = launch.arguments(war.toString()).rules(rules).start();

    for (int round = 0; round < 20; round++) {
      assertThat(jvm.ask("deployAndVisit", "r" + round)).isEqualTo("1,1,1 429");
    }

    Eventually.holds(() -> assertThat(jvm.askInt("loadersLeft")).isZero());
  }
}
