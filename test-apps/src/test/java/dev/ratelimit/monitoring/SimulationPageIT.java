package dev.ratelimit.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Simulation;
import dev.ratelimit.harness.Suite;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The page of {@code simulate --html} in headless Chromium. */
@OnJava(8)
class SimulationPageIT implements Suite {
  private static final String MARKUP = "</div></script><img src=x onerror=alert(1)>{policy}&amp;";

  @Override
  public void application(Launch launch) {
    launch.rules(
        """
        rules {
          agents { http-server {}, key = header.User-Agent, limit = 2/min }
          "<b>" { jdbc {}, limit = 1/s }
        }
        """);
  }

  @Test
  void itChartsEveryAlgorithmAndKeepsLogTextAsText(Launch launch) throws IOException {
    String line =
        "192.0.2.1 - - [01/Jan/2024:10:00:00 +0000] \"GET / HTTP/1.1\" 200 5 \"-\" \"%s\"\n"
            .formatted(MARKUP);
    Path log = launch.file("access.log", line.repeat(5) + "junk").directory().resolve("access.log");
    Path page = log.resolveSibling("report.html");
    Simulation.of(launch, log, "--compare", "--html", page);

    try (Browser browser = new Browser(SimulationPageIT.class, launch.directory())) {
      browser.open(page.toUri().toString());

      assertThat(browser.texts(".name")).containsExactly("header.User-Agent=" + MARKUP);
      assertThat(browser.texts("img, b")).isEmpty();
      assertThat(browser.texts(".value")).startsWith("5", "2", "0", "3");
      assertThat(browser.texts(".problem")).singleElement().asString().contains("access.log:6");
      assertThat(browser.texts(".card:nth-child(2) .notice"))
          .singleElement()
          .asString()
          .startsWith("Not exercised");
      assertThat(browser.texts(".comparison .bar.offered")).hasSize(5);
      assertThat(browser.texts(".comparison .bar.delayed")).isNotEmpty();
      assertThat(browser.backgroundOn("light", 1200))
          .isNotEqualTo(browser.backgroundOn("dark", 360));
      assertThat(browser.complaints()).isEmpty();
    }
  }
}
