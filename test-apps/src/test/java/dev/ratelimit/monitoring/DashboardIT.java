package dev.ratelimit.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Suite;
import java.io.IOException;
import java.net.URLEncoder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The dashboard in headless Chromium. Screenshots stay beside the JVM's rules file. */
@OnJava(17)
class DashboardIT implements Suite {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String RULES =
      Web.ANY_PORT
          + """
          admin.token = sesame
          rules {
            paced { jdbc.statement = write, limit = 10/s }
            "%s" { http-server {}, key = path, limit = 0/s, dry-run = true }
            keyed { http-server.path = /login, key = client-ip, limit = 5/min }
          }
          """
              .formatted(MARKUP);

  private Browser browser;
  private Launch launch;
  private Jvm ledger;

  @Override
  public void application(Launch application) {
    Web.ledger(application);
  }

  @BeforeEach
  void openTheDashboard(Launch application) {
    browser = new Browser(DashboardIT.class, application.directory());
    launch = application;
    ledger = launch.rules(RULES).start();
    browser.open(Web.dashboardOf(ledger).replace("//", "//anyone:sesame@"));
    Eventually.holds(() -> assertThat(browser.texts("#state")).containsExactly("Live"));
  }

  @AfterEach
  void closeTheBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void itChartsCallsAsTheyComeAndKeepsNamesAndKeysAsText() throws Exception {
    String path = URLEncoder.encode(MARKUP, UTF_8).replace("+", "%20");
    for (int i = 0; i < 30; i++) {
      Web.get("http://127.0.0.1:" + ledger.ask("port") + "/" + path);
    }

    Eventually.holds(() -> assertThat(browser.texts(".card:nth-child(1) .value")).startsWith("30"));
    assertThat(browser.texts(".card:nth-child(2) .name")).containsExactly("/" + MARKUP);
    assertThat(browser.texts("h2")).containsExactly("paced", MARKUP, "keyed");
    assertThat(browser.texts("img")).isEmpty();
    assertThat(browser.texts(".card:nth-child(1) h3"))
        .singleElement()
        .asString()
        .startsWith("Waits: mean");
    assertThat(browser.texts(".card:nth-child(1) .bar.delayed")).isNotEmpty();
    assertThat(browser.texts(".card:nth-child(2) .bar.refused")).isNotEmpty();
    assertThat(browser.texts(".limit-label"))
        .as("no line for a limit per key")
        .containsExactly("limit 10/s");
    assertThat(browser.texts(".card:nth-child(3) .badge"))
        .singleElement()
        .asString()
        .startsWith("5/min for each client-ip");

    assertThat(browser.backgroundOn("light", 1200)).isNotEqualTo(browser.backgroundOn("dark", 360));
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void itFollowsTheFileAndSaysWhenTheAgentIsGone() throws IOException {
    launch.rules(RULES + "\"" + MARKUP + "\" = 1");
    Eventually.holds(
        () -> assertThat(browser.texts(".problem")).singleElement().asString().contains(MARKUP));
    assertThat(browser.texts("img")).isEmpty();
    browser.backgroundOn("dark", 1200);

    launch.rules(RULES.replace("paced", "renamed"));
    Eventually.holds(() -> assertThat(browser.texts("h2")).startsWith("renamed"));
    Eventually.holds(() -> assertThat(browser.texts(".problem")).isEmpty());

    ledger.awaitExit();
    Eventually.holds(
        () -> assertThat(browser.texts("#state")).containsExactly("The agent does not answer"));
  }
}
