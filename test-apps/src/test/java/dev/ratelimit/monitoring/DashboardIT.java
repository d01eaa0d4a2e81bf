package dev.ratelimit.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Jvm;
import dev.ratelimit.harness.Launch;
import dev.ratelimit.harness.OnJava;
import dev.ratelimit.harness.Prerequisites;
import dev.ratelimit.harness.Suite;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** The dashboard in headless Chromium. Screenshots stay beside the JVM's rules file. */
@OnJava(17)
class DashboardIT implements Suite {
  private static final File CHROMIUM = new File("/usr/bin/chromium");
  private static final File DRIVER = new File("/usr/bin/chromedriver");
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

  private ChromeDriver browser;
  private Launch launch;
  private Jvm ledger;

  @Override
  public void application(Launch application) {
    Web.ledger(application);
  }

  @BeforeEach
  void openTheDashboard(Launch application) {
    Prerequisites.require(
        CHROMIUM.canExecute() && DRIVER.canExecute(),
        "chromium and chromedriver",
        DashboardIT.class);
    launch = application;
    ledger = launch.rules(RULES).start();
    ChromeOptions options = new ChromeOptions().setBinary(CHROMIUM);
    options.addArguments("--headless", "--no-sandbox", "--disable-dev-shm-usage");
    options.addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(DRIVER).build(), options);
    browser.get(Web.dashboardOf(ledger).replace("//", "//anyone:sesame@"));
    Eventually.holds(() -> assertThat(texts("#state")).containsExactly("Live"));
  }

  @AfterEach
  void closeTheBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void itChartsCallsAsTheyComeAndKeepsNamesAndKeysAsText() throws Exception {
    String path = URLEncoder.encode(MARKUP, UTF_8).replace("+", "%20");
    for (int i = 0; i < 30; i++) {
      Web.get("http://127.0.0.1:" + ledger.ask("port") + "/" + path);
    }

    Eventually.holds(() -> assertThat(texts(".card:nth-child(1) .value")).startsWith("30"));
    assertThat(texts(".card:nth-child(2) .name")).containsExactly("/" + MARKUP);
    assertThat(texts("h2")).containsExactly("paced", MARKUP, "keyed");
    assertThat(texts("img")).isEmpty();
    assertThat(texts(".card:nth-child(1) h3")).singleElement().asString().startsWith("Waits: mean");
    assertThat(texts(".card:nth-child(1) .bar.delayed")).isNotEmpty();
    assertThat(texts(".card:nth-child(2) .bar.refused")).isNotEmpty();
    assertThat(texts(".limit-label"))
        .as("no line for a limit per key")
        .containsExactly("limit 10/s");
    assertThat(texts(".card:nth-child(3) .badge"))
        .singleElement()
        .asString()
        .startsWith("5/min for each client-ip");

    assertThat(backgroundOn("light", 1200)).isNotEqualTo(backgroundOn("dark", 360));
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
  }

  @Test
  void itFollowsTheFileAndSaysWhenTheAgentIsGone() throws IOException {
    launch.rules(RULES + "\"" + MARKUP + "\" = 1");
    Eventually.holds(
        () -> assertThat(texts(".problem")).singleElement().asString().contains(MARKUP));
    assertThat(texts("img")).isEmpty();
    backgroundOn("dark", 1200);

    launch.rules(RULES.replace("paced", "renamed"));
    Eventually.holds(() -> assertThat(texts("h2")).startsWith("renamed"));
    Eventually.holds(() -> assertThat(texts(".problem")).isEmpty());

    ledger.awaitExit();
    Eventually.holds(
        () -> assertThat(texts("#state")).containsExactly("The agent does not answer"));
  }

  /** Shows the page on such a screen, which it must fit, and saves a screenshot. */
  private Object backgroundOn(String theme, int width) throws IOException {
    browser.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 1300, "deviceScaleFactor", 1, "mobile", true));
    String widest =
        "return Math.max(document.documentElement.scrollWidth, ...[...document.querySelectorAll('.grid')].map(line => Math.round(line.getBoundingClientRect().right)))";
    Eventually.holds(() -> assertThat(browser.executeScript(widest)).isEqualTo((long) width));
    Files.write(
        launch.directory().resolve(theme + "-" + width + ".png"),
        browser.getScreenshotAs(OutputType.BYTES));
    return browser.executeScript("return getComputedStyle(document.body).backgroundColor");
  }

  /** Reads in one step, as the page replaces its elements every second. */
  private List<String> texts(String selector) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)";
    return ((List<?>) browser.executeScript(script, selector))
        .stream().map(String::valueOf).toList();
  }
}
