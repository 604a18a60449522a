package org.latens.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.AddHasCdp;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.remote.HttpCommandExecutor;
import org.openqa.selenium.remote.RemoteExecuteMethod;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.http.HttpClient;

/**
 * One headless Chromium for all the tests, which skip without it. A test fails if its page logged
 * an error, and that includes any request or script that the content security policy refused.
 */
final class Browser implements BeforeEachCallback, AfterEachCallback {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private RemoteWebDriver driver;
  private Path downloads;

  private record Session(ChromeDriverService service, RemoteWebDriver driver)
      implements AutoCloseable {
    @Override
    public void close() {
      try {
        driver.quit();
      } finally {
        service.stop();
      }
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    Optional<File> chromium = onPath("chromium", "chromium-browser", "google-chrome");
    Optional<File> chromedriver = onPath("chromedriver");
    assumeTrue(
        chromium.isPresent() && chromedriver.isPresent(),
        "the reports' tests need chromium and chromedriver on PATH");
    ExtensionContext.Store store = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
    driver =
        store
            .getOrComputeIfAbsent(
                Session.class, key -> start(chromium.get(), chromedriver.get()), Session.class)
            .driver();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (driver != null) {
      script("localStorage.clear(); dispatchEvent(new Event('storage')); sessionStorage.clear()");
      assertThat(errors()).isEmpty();
    }
  }

  /** Writes a result and opens its report in a window of this width. */
  void open(ResultFolder result, Path folder, int width) throws IOException {
    result.writeTo(folder);
    downloads = Files.createDirectories(folder.resolve("downloads"));
    devTools(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", downloads.toString()));
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    driver.get(folder.resolve("report.html").toUri().toString());
  }

  void open(ResultFolder result, Path folder) throws IOException {
    open(result, folder, 1100);
  }

  void reload() {
    driver.navigate().refresh();
  }

  WebElement find(String selector) {
    awaitDrawing();
    return driver.findElement(By.cssSelector(selector));
  }

  void press(String selector, String caption) {
    find(selector)
        .findElement(By.xpath(".//*[self::button or self::option][.='" + caption + "']"))
        .click();
  }

  Actions mouse() {
    return new Actions(driver, Duration.ZERO);
  }

  /** The text of everything that matches, once pending drawing is done. */
  List<String> texts(String selector) {
    awaitDrawing();
    Object texts =
        script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)",
            selector);
    return ((List<?>) texts).stream().map(String::valueOf).toList();
  }

  /** An attribute of everything that matches. */
  List<String> attributes(String selector, String name) {
    awaitDrawing();
    String code =
        "return [...document.querySelectorAll(arguments[0])].map(e => e.getAttribute(arguments[1]))";
    return ((List<?>) script(code, selector, name)).stream().map(String::valueOf).toList();
  }

  /** Waits for what is drawn only once the controls have come to rest. */
  void settle() {
    driver.executeAsyncScript("setTimeout(arguments[0], 200)");
  }

  Object script(String code, Object... arguments) {
    return driver.executeScript(code, arguments);
  }

  boolean scrollsSideways() {
    awaitDrawing();
    return (Boolean)
        script("const page = document.documentElement; return page.scrollWidth > page.clientWidth");
  }

  Path downloaded(String name) throws InterruptedException {
    Path file = downloads.resolve(name);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (file.toFile().length() == 0 && System.nanoTime() < deadline) {
      Thread.sleep(20);
    }
    return file;
  }

  /** What the page has logged as errors since the last call. */
  List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  private void awaitDrawing() {
    driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
  }

  private void devTools(String command, Map<String, Object> parameters) {
    new AddHasCdp()
        .getImplementation(driver.getCapabilities(), new RemoteExecuteMethod(driver))
        .executeCdpCommand(command, parameters);
  }

  private static Session start(File chromium, File chromedriver) {
    ChromeOptions options = new ChromeOptions().setBinary(chromium);
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--disable-dev-shm-usage",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND");
    if ("root".equals(System.getProperty("user.name"))) {
      options.addArguments("--no-sandbox");
    }
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.SEVERE);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    options.setScriptTimeout(PATIENCE);
    ChromeDriverService service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(chromedriver)
            .withTimeout(PATIENCE)
            .build();
    try {
      service.start();
      // ChromeDriver's own constructor would load Selenium Manager, which the build leaves out.
      HttpClient client = HttpClient.Factory.createDefault().createClient(service.getUrl());
      var commands =
          new HttpCommandExecutor(
              client, new AddHasCdp().getAdditionalCommands(), service.getUrl());
      return new Session(service, new RemoteWebDriver(commands, options));
    } catch (IOException | RuntimeException e) {
      service.stop();
      throw new IllegalStateException("could not start " + chromium, e);
    }
  }

  private static Optional<File> onPath(String... names) {
    String[] folders = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
    return Stream.of(names)
        .flatMap(name -> Stream.of(folders).map(folder -> new File(folder, name)))
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst();
  }
}
