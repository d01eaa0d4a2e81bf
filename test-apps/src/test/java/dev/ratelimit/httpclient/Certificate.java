package dev.ratelimit.httpclient;

import dev.ratelimit.harness.Build;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A self-signed certificate for 127.0.0.1, made once for each run. */
final class Certificate {
  private static final String PASSWORD = "loopback";
  private static final Path STORE = Build.newDirectory("certificate").resolve("store.jks");

  static final SSLContext SERVER = create();

  private Certificate() {}

  /** The JVM options that make clients trust it. */
  static String[] trust() {
    return new String[] {
      "-Djavax.net.ssl.trustStore=" + STORE, "-Djavax.net.ssl.trustStorePassword=" + PASSWORD
    };
  }

  private static SSLContext create() {
    List<String> keytool = new ArrayList<>();
    keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=127.0.0.1"));
    keytool.addAll(List.of("-ext", "san=ip:127.0.0.1", "-storetype", "JKS"));
    keytool.addAll(List.of("-keystore", STORE.toString()));
    keytool.addAll(List.of("-storepass", PASSWORD, "-keypass", PASSWORD));
    try {
      new ProcessBuilder(keytool).start().onExit().join();
      KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
      char[] password = PASSWORD.toCharArray();
      keys.init(KeyStore.getInstance(STORE.toFile(), password), password);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException("cannot make a certificate", e);
    }
  }
}
