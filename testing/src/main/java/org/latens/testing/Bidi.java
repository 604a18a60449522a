package org.latens.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Json;

/**
 * A headless browser under WebDriver BiDi, which Firefox speaks without a driver. Neither browser
 * can look up a name or reach another machine.
 */
public final class Bidi implements AutoCloseable, WebSocket.Listener {
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  private static final String FIREFOX_SETTINGS =
      """
      user_pref("network.dns.disabled", true);
      user_pref("network.proxy.type", 0);
      user_pref("network.trr.mode", 5);
      user_pref("network.captive-portal-service.enabled", false);
      user_pref("network.connectivity-service.enabled", false);
      user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
      user_pref("datareporting.policy.dataSubmissionEnabled", false);
      user_pref("datareporting.healthreport.uploadEnabled", false);
      user_pref("datareporting.usage.uploadEnabled", false);
      user_pref("app.normandy.enabled", false);
      user_pref("app.update.disabledForTesting", true);
      user_pref("extensions.update.enabled", false);
      user_pref("extensions.getAddons.cache.enabled", false);
      user_pref("extensions.systemAddon.update.enabled", false);
      user_pref("media.gmp-manager.updateEnabled", false);
      user_pref("browser.region.network.url", "");
      user_pref("browser.safebrowsing.update.enabled", false);
      user_pref("browser.newtabpage.enabled", false);
      user_pref("browser.newtab.preload", false);
      user_pref("browser.startup.page", 0);
      user_pref("dom.push.connection.enabled", false);
      user_pref("dom.ipc.processPrelaunch.enabled", false);
      user_pref("fission.autostart", false);
      """;

  private final Map<Long, CompletableFuture<Map<?, ?>>> pending = new ConcurrentHashMap<>();
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private final StringBuilder message = new StringBuilder();
  private final Process process;
  private final CompletableFuture<WebSocket> socket = new CompletableFuture<>();
  private long commands;

  private Bidi(ProcessBuilder builder, Path log) throws IOException {
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  /** Starts "firefox" or "chromium", or skips the test if it is not installed. */
  public static Bidi start(String name, Path folder) throws Exception {
    Path log = Files.createDirectories(folder).resolve("browser.log");
    Bidi browser;
    if (name.equals("firefox")) {
      Files.writeString(folder.resolve("user.js"), FIREFOX_SETTINGS);
      ProcessBuilder builder =
          new ProcessBuilder(
              program("firefox-esr", "firefox"),
              "--headless",
              "--no-remote",
              "--profile",
              folder.toString(),
              "--remote-debugging-port=0",
              "about:blank");
      builder.environment().put("HOME", folder.toString());
      builder.environment().put("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1");
      builder.environment().put("MOZ_CRASHREPORTER_DISABLE", "1");
      browser = new Bidi(builder, log);
    } else {
      program("chromium", "chromium-browser", "google-chrome");
      browser = new Bidi(new ProcessBuilder(program("chromedriver"), "--port=0"), log);
    }
    try {
      if (name.equals("firefox")) {
        browser.connect(awaitLine(log, "listening on (ws://\\S+)") + "/session");
        browser.send(
            "session.new",
            Map.of(
                "capabilities",
                Map.of("alwaysMatch", Map.of("unhandledPromptBehavior", "accept"))));
      } else {
        browser.connect(chromiumSession(awaitLine(log, "successfully on port (\\d+)")));
      }
      browser.send("session.subscribe", Map.of("events", List.of("log.entryAdded")));
      return browser;
    } catch (Exception | AssertionError e) {
      browser.close();
      throw e;
    }
  }

  Map<?, ?> send(String method, Map<String, ?> parameters) {
    CompletableFuture<Map<?, ?>> reply = new CompletableFuture<>();
    pending.put(++commands, reply);
    socket
        .join()
        .sendText(
            Json.compact(Map.of("id", commands, "method", method, "params", parameters)), true)
        .join();
    Map<?, ?> answer = reply.orTimeout(2, TimeUnit.MINUTES).join();
    if (answer.get("result") instanceof Map<?, ?> result) {
      return result;
    }
    throw new AssertionError(method + " failed: " + answer);
  }

  /** What scripts have thrown. */
  public List<String> errors() {
    return errors;
  }

  @Override
  public @Nullable CompletionStage<?> onText(WebSocket source, CharSequence text, boolean isLast) {
    message.append(text);
    if (isLast) {
      Map<?, ?> fields = parse(message.toString());
      message.setLength(0);
      if (fields.get("id") instanceof Long id) {
        Objects.requireNonNull(pending.remove(id)).complete(fields);
      } else if (fields.get("params") instanceof Map<?, ?> entry
          && "javascript".equals(entry.get("type"))) {
        errors.add(String.valueOf(entry.get("text")));
      }
    }
    source.request(1);
    return null;
  }

  @Override
  public void close() {
    List<ProcessHandle> all =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  private void connect(String address) {
    socket.complete(HTTP.newWebSocketBuilder().buildAsync(URI.create(address), this).join());
  }

  private static String chromiumSession(String port) throws Exception {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--no-proxy-server",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"));
    if ("root".equals(System.getProperty("user.name"))) {
      flags.add("--no-sandbox");
    }
    String binary = program("chromium", "chromium-browser", "google-chrome");
    Map<String, Object> wanted =
        Map.of("webSocketUrl", true, "goog:chromeOptions", Map.of("binary", binary, "args", flags));
    String body = Json.compact(Map.of("capabilities", Map.of("alwaysMatch", wanted)));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/session"))
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    String reply = HTTP.send(request, HttpResponse.BodyHandlers.ofString()).body();
    if (parse(reply).get("value") instanceof Map<?, ?> session
        && session.get("capabilities") instanceof Map<?, ?> granted) {
      return String.valueOf(granted.get("webSocketUrl"));
    }
    throw new AssertionError(reply);
  }

  private static String awaitLine(Path log, String pattern) {
    Matcher line = Pattern.compile(pattern).matcher("");
    Patience.until(() -> line.reset(Files.readString(log)).find(), () -> Files.readString(log));
    return line.group(1);
  }

  private static Map<?, ?> parse(String json) {
    try {
      return Json.parseObject(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String program(String... names) {
    String[] folders = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
    Optional<File> found =
        Stream.of(names)
            .flatMap(name -> Stream.of(folders).map(folder -> new File(folder, name)))
            .filter(File::canExecute)
            .findFirst();
    assumeTrue(found.isPresent(), "skipped: " + names[0] + " is not on PATH");
    return found.orElseThrow().toString();
  }
}
