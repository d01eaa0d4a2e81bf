package dev.ratelimit.guest;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.bundles.Container;
import dev.ratelimit.harness.Jars;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Rules;
import dev.ratelimit.harness.Suite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bundles see neither the agent nor more of each other than they import. */
@OnJava({8, 25})
class FelixIT implements Suite {
  @Override
  public void application(Launch launch) {
    launch
        .main(Container.class)
        .libraries("org.apache.felix:org.apache.felix.framework:7.0.5")
        .tolerating("Unsafe|maintainers of class org.apache.felix")
        .arguments(
            bundle(launch, "api", "org.osgi.framework"),
            bundle(launch, "spi", "com.acme.bundles.api"),
            bundle(launch, "laser", "com.acme.bundles.spi"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"warmUp", "scan", "print"})
  @Rules(
      """
      own-class { method = com.acme.bundles.laser.Laser.warmUp, limit = 1/h }
      imported { method = com.acme.bundles.spi.Device.scan, limit = 1/h }
      not-imported { method = com.acme.bundles.api.Printer.print, limit = 1/h }
      """)
  void aBundleIsLimitedWhicheverBundleHasTheNamedType(String method, Jvm jvm) {
    jvm.ask("call", method);
    assertThat(jvm.attempt("call", method)).contains("RejectedExecutionException");
  }

  private static String bundle(Launch launch, String name, String imported) {
    String own = "com.acme.bundles." + name;
    Map<String, String> headers =
        Map.of(
            "Bundle-ManifestVersion", "2",
            "Bundle-SymbolicName", name,
            "Export-Package", own,
            "Import-Package", imported);
    try {
      return "file:"
          + Jars.write(launch.directory().resolve(name + ".jar"), headers, Jars.packages(own));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
