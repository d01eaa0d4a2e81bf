package dev.ratelimit.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ratelimit.harness.Eventually;
import dev.ratelimit.harness.Prerequisites;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, which reaches nothing but this machine. */
final class Browser implements AutoCloseable {
  private static final File CHROMIUM = new File("/usr/bin/chromium");
  private static final File DRIVER = new File("/usr/bin/chromedriver");

  private final ChromeDriver driver;
  private final Path screenshots;

  Browser(Class<?> suite, Path screenshots) {
    Prerequisites.require(
        CHROMIUM.canExecute() && DRIVER.canExecute(), "chromium and chromedriver", suite);
    this.screenshots = screenshots;
    ChromeOptions options = new ChromeOptions().setBinary(CHROMIUM);
    options.addArguments("--headless", "--no-sandbox", "--disable-dev-shm-usage");
    options.addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(DRIVER).build(), options);
  }

  void open(String address) {
    driver.get(address);
  }

  List<?> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll();
  }

  @Override
  public void close() {
    driver.quit();
  }

  /** Shows the page on such a screen, which it must fit, and saves a screenshot. */
  Object backgroundOn(String theme, int width) throws IOException {
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 1300, "deviceScaleFactor", 1, "mobile", true));
    String widest =
        "return Math.max(document.documentElement.scrollWidth, ...[...document.querySelectorAll('.grid')].map(line => Math.round(line.getBoundingClientRect().right)))";
    Eventually.holds(() -> assertThat(driver.executeScript(widest)).isEqualTo((long) width));
    Files.write(
        screenshots.resolve(theme + "-" + width + ".png"),
        driver.getScreenshotAs(OutputType.BYTES));
    return driver.executeScript("return getComputedStyle(document.body).backgroundColor");
  }

  /** Reads in one step, as the dashboard replaces its elements every second. */
  List<String> texts(String selector) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)";
    return ((List<?>) driver.executeScript(script, selector))
        .stream().map(String::valueOf).toList();
  }
}
