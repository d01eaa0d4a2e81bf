package dev.ratelimit.redis;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.plain.NettyGreeter;
import com.acme.plain.OwnLogging;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Getting at Redis, on the oldest and the newest Java. */
@OnJava({8, 25})
class AccessIT extends FleetSuite {
  private static final String STORE_PASSWORD = "loopback";
  private static final String GREETINGS =
      "rules.greetings { method = com.acme.plain.Greeter.greet, limit = 1/h, store = redis }\n";

  @Test
  void theDocumentedUserGetsInOverMutualTlsAndNoOutputShowsAPassword() throws Exception {
    Path folder = launch.directory();
    makeCertificate(folder);
    int port = Ports.free();
    Server server =
        server(
            "tls-port " + port,
            "tls-cert-file " + folder.resolve("cert.pem"),
            "tls-key-file " + folder.resolve("key.pem"),
            "tls-ca-cert-file " + folder.resolve("cert.pem"));
    assertThat(server.cli((Object[]) documentedUser().replace("PASSWORD", "hu/sh@").split(" ", -1)))
        .isEqualTo("OK");
    String url = "url = \"rediss://ratelimit:%s@%s:" + port + "/3\"" + PATIENT;

    write(url.formatted("hu%2Fsh@", "127.0.0.1"), "job: limit = 3/h");
    Jvm jvm = fleet(1).get(0);
    assertThat(passing(jvm, 5, "job")).isEqualTo(3);
    assertThat(server.cli("-n", 3, "KEYS", "*:job:*")).hasLineCount(1);
    assertThat(output("reset", jvm.pid(), "job")).contains("1 key");

    write(url.formatted("hu%2Fsh-not", "127.0.0.1"), "job: limit = 3/h");
    jvm.awaitStderr("is unavailable", "WRONGPASS");
    write(url.formatted("hu%2Fsh@", "localhost"), "job: limit = 3/h");
    jvm.awaitStderr("is unavailable", "matching localhost");

    assertThat(jvm.stderr() + output("status", jvm.pid()) + output("status", jvm.pid(), "--json"))
        .doesNotContain("hu/sh", "hu%2F");
  }

  @Test
  void aMissingPasswordIsAskedForAndTheLimitHoldsMeanwhile() {
    Server server = server();
    assertThat(server.cli("CONFIG", "SET", "requirepass", "hush")).isEqualTo("OK");
    write("url = " + server.url() + PATIENT, "job: limit = 3/h");
    Jvm jvm = launch.start();

    jvm.awaitStderr("is unavailable", "it wants a password, as in redis://:PASSWORD@host");
    assertThat(passing(jvm, 5, "job")).isEqualTo(3);

    write("url = " + server.url().replace("//", "//:hush@") + PATIENT, "job: limit = 3/h");
    jvm.awaitStderr("is connected");
    assertThat(passing(jvm, 5, "job")).isZero();
  }

  @Test
  void theApplicationStillChoosesItsLogManagerAndSeesOnlyTheAgentsLines() {
    launch.main(OwnLogging.class).rules(GREETINGS + redis(server()));
    Jvm jvm = launch.spawn();

    assertThat(jvm.awaitExit()).isZero();
    assertThat(jvm.stdout()).containsExactly(OwnLogging.Manager.class.getName());
    assertThat(jvm.stderr()).allMatch(line -> line.startsWith("[ratelimit] "));
  }

  @Test
  void anEventLoopMayWaitForTheAnswerButNotForAPermit() {
    Server server = server();
    launch.main(NettyGreeter.class).libraries("io.netty:netty-transport:4.2.21.Final");
    Jvm jvm =
        launch.rules(GREETINGS + "rules.greetings.max-wait = forever\n" + redis(server)).start();

    assertThat(jvm.ask("greetOnLoop", "Ada", 0)).isEqualTo("Hello, Ada");
    assertThat(jvm.attempt("greetOnLoop", "Ada", 0)).contains("an event loop must not wait");
    assertThat(server.keys("*:greetings:*")).hasSize(1);
  }

  private static String documentedUser() throws IOException {
    return Files.readAllLines(Path.of("../docs/redis.md")).stream()
        .filter(line -> line.startsWith("ACL SETUSER"))
        .findAny()
        .orElseThrow();
  }

  /** One self-signed certificate for 127.0.0.1 serves both sides, which both trust it. */
  private void makeCertificate(Path folder) throws IOException, GeneralSecurityException {
    Path file = folder.resolve("store.jks");
    List<String> keytool = new ArrayList<>();
    keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.addAll(
        List.of("-genkeypair -keyalg RSA -dname CN=redis -storetype JKS".split(" ", -1)));
    keytool.addAll(List.of("-ext", "san=ip:127.0.0.1", "-keystore", file.toString()));
    keytool.addAll(List.of("-storepass", STORE_PASSWORD, "-keypass", STORE_PASSWORD));
    Server.run(keytool);
    char[] password = STORE_PASSWORD.toCharArray();
    KeyStore store = KeyStore.getInstance(file.toFile(), password);
    launch.file("key.pem", pem("PRIVATE KEY", store.getKey("mykey", password).getEncoded()));
    launch.file("cert.pem", pem("CERTIFICATE", store.getCertificate("mykey").getEncoded()));
    for (String property : List.of("-Djavax.net.ssl.trustStore", "-Djavax.net.ssl.keyStore")) {
      launch.options(property + "=" + file, property + "Password=" + STORE_PASSWORD);
    }
  }

  private static String pem(String label, byte[] bytes) {
    String text = Base64.getMimeEncoder().encodeToString(bytes);
    return "-----BEGIN " + label + "-----\n" + text + "\n-----END " + label + "-----\n";
  }
}
