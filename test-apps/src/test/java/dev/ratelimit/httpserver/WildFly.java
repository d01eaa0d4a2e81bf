package dev.ratelimit.httpserver;

import com.acme.shop.Shop;
import com.acme.shop.WildFlyShop;
import dev.ratelimit.harness.Build;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.Libraries;
import dev.ratelimit.harness.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A WildFly with the shop's two wars, started with the options that standalone.sh gives it. */
final class WildFly {
  private static final String VERSION = "26.1.3.Final";
  private static final List<String> OPENED =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.io",
          "java.security",
          "java.util",
          "java.util.concurrent");
  static final String ROOT = "wildfly-" + VERSION;
  static final Path ZIP =
      Libraries.resolve(List.of("org.wildfly:wildfly-dist:zip:" + VERSION)).get(0);
  private static final Path HOME = Build.newDirectory("wildfly").toAbsolutePath();

  private WildFly() {}

  static void withShop(Launch launch) {
    Path base = launch.directory();
    if (Files.notExists(HOME.resolve("modules"))) {
      new Archive().folder(".", ZIP, ROOT).unpack(HOME);
    }
    configure(launch);
    Archive.war(WildFlyShop.class, "BASIC")
        .shop("WEB-INF/classes", Build.APPLICATIONS_JAR)
        .zip(base.resolve("deployments/shop.war"));
    Archive.war(WildFlyShop.class, "FORM")
        .text("META-INF/MANIFEST.MF", "Dependencies: deployment.shop.war\n")
        .zip(base.resolve("deployments/portal.war"));
    if (launch.java().version() > 8) {
      OPENED.forEach(name -> launch.options("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
      launch.options(
          "--add-modules=java.se",
          "--add-opens=java.management/javax.management=ALL-UNNAMED",
          "--add-opens=java.naming/javax.naming=ALL-UNNAMED");
    }
    launch
        .options(
            "-Xmx512m",
            "-Dorg.jboss.logmanager.nocolor=true",
            "-Djava.net.preferIPv4Stack=true",
            "-Dlogging.configuration=" + base.resolve("configuration/logging.properties").toUri(),
            "-Dorg.jboss.boot.log.file=" + base.resolve("log/server.log"))
        .jar(HOME.resolve("jboss-modules.jar"))
        .arguments("-mp", HOME.resolve("modules").toString(), "org.jboss.as.standalone")
        .arguments("-Djboss.home.dir=" + HOME, "-Djboss.server.base.dir=" + base)
        .arguments("-Djboss.http.port=" + Ports.free())
        .arguments("-Djboss.https.port=0", "-Djboss.management.http.port=0");
  }

  private static void configure(Launch launch) {
    String folder = "configuration/";
    new Archive().folder(folder, ZIP, ROOT + "/standalone/" + folder).unpack(launch.directory());
    try {
      launch.file(
          folder + "standalone.xml",
          Files.readString(launch.directory().resolve(folder + "standalone.xml"))
              .replace("<http-listener ", "<http-listener proxy-address-forwarding=\"true\" ")
              .replace("<worker ", "<worker task-max-threads=\"128\" "));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    launch.file(folder + "application-users.properties", perUser(WildFly::digest));
    launch.file(folder + "application-roles.properties", perUser(user -> Shop.ROLE));
  }

  private static String perUser(UnaryOperator<String> value) {
    return Shop.USERS.stream()
        .map(user -> user + "=" + value.apply(user))
        .collect(Collectors.joining("\n"));
  }

  private static String digest(String user) {
    byte[] login = (user + ":ApplicationRealm:" + Shop.PASSWORD).getBytes(StandardCharsets.UTF_8);
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(login));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
