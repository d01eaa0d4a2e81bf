package dev.ratelimit.httpserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.shop.BootShop;
import com.acme.shop.Shop;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Libraries;
import dev.ratelimit.harness.Rules;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shop as an executable jar, whose logins Spring Security answers in a filter. */
abstract class SpringBootContract extends ShopSuite {
  static Launch executableJar(
      Launch launch, String version, String launcher, Path applications, String... pinned) {
    String boot = "org.springframework.boot:spring-boot-";
    Path loader = Libraries.resolve(List.of(boot + "loader:" + version)).get(0);
    Archive jar =
        new Archive()
            .folder(".", loader, "/")
            .shop("BOOT-INF/classes", applications)
            .text(
                "./META-INF/MANIFEST.MF",
                "Main-Class: %s\nStart-Class: %s\n".formatted(launcher, BootShop.class.getName()));
    Stream<String> starters =
        Stream.of("web:", "security:").map(id -> boot + "starter-" + id + version);
    for (Path library : Libraries.resolve(Stream.concat(Stream.of(pinned), starters).toList())) {
      jar.file("BOOT-INF/lib/" + library.getFileName(), library);
    }
    return launch
        .jar(jar.zip(launch.directory().resolve("shop.jar")))
        .options("-Djava.io.tmpdir=" + launch.directory())
        .arguments(
            "--server.address=127.0.0.1", "--server.port=0", "--server.servlet.context-path=/shop");
  }

  @Test
  @Rules(
      "form { http-server { path = /shop/login, method = POST }, key = header.X-Visit, limit = 2/h }")
  void loginsAreLimited() {
    assertThat(login("alice", "wrong").send().header("Location")).endsWith("error");
    assertThat(login("alice", Shop.PASSWORD).send().header("Location")).doesNotContain("error");
    assertThat(login("alice", Shop.PASSWORD).send().refusingRule()).isEqualTo("form");
  }

  @Test
  @Rules("per-member { http-server.path = /shop/members/orders, key = user, limit = 2/h }")
  void theUserIsThePrincipalOfSpringSecurity() {
    assertThat(get("/shop/members/orders").statuses(3)).containsOnly(302);
    orders("alice").passes(2).isRefused();
    orders("alice").from("127.0.0.2").isRefused();
    orders("bob").passes(2);
  }

  /** Logs in anew, as a visitor of its own, whom the rule on logins has not seen. */
  private Request orders(String user) {
    Visitor stranger = new Visitor(visitor().port(), user);
    String cookie = login(stranger, user, Shop.PASSWORD).send().header("Set-Cookie");
    return get("/shop/members/orders").header("Cookie", cookie.split(";", -1)[0]);
  }

  private Request login(String user, String password) {
    return login(visitor(), user, password);
  }

  private static Request login(Visitor visitor, String user, String password) {
    return visitor
        .request("POST", "/shop/login")
        .form("username=" + user + "&password=" + password);
  }
}
