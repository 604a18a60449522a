package org.latens.encoder.internal.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.internal.Originals;

/** Against servers of the test's own, on this machine. */
class ModelCacheTest {
  private static final byte[] CONTENT = new byte[1000];

  static {
    new Random(1).nextBytes(CONTENT);
  }

  private static final String DIGEST = HexFormat.of().formatHex(Originals.sha256().digest(CONTENT));
  private static final HubModel MODEL =
      new HubModel(
          "tiny", "text", "a/b", "c0", "", List.of(new HubModel.File("onnx/w", 1000, DIGEST)));

  @TempDir Path home;

  private final Map<String, String> variables = new HashMap<>();
  private final List<HttpServer> servers = new ArrayList<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private volatile byte[] served = CONTENT;
  private volatile int mostPerAnswer = 1000;
  private volatile int failsFrom = 1000;
  private volatile boolean takesRanges = true;

  @BeforeEach
  void startTheHub() throws IOException {
    variables.put("HF_HOME", home.toString());
    variables.put("HF_ENDPOINT", start(this::serve) + "/");
  }

  @AfterEach
  void stop() {
    servers.forEach(server -> server.stop(0));
  }

  private String start(HttpHandler handler) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", handler);
    server.start();
    servers.add(server);
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void serve(HttpExchange exchange) throws IOException {
    String range = exchange.getRequestHeaders().getFirst("Range");
    int from = range == null || !takesRanges ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
    String token = exchange.getRequestHeaders().getFirst("Authorization");
    requests.add(exchange.getRequestURI() + " " + from + (token == null ? "" : " " + token));
    if (from >= failsFrom) {
      exchange.sendResponseHeaders(503, -1);
    } else {
      exchange.sendResponseHeaders(from > 0 ? 206 : 200, served.length - from);
      exchange.getResponseBody().write(served, from, Math.min(mostPerAnswer, served.length - from));
      exchange.getResponseBody().flush();
    }
    // With bytes outstanding this throws, and the server drops the connection.
    exchange.getResponseBody().close();
  }

  private ModelCache cache() {
    return new ModelCache(variables);
  }

  private Path fetch() throws IOException {
    return cache().fetch(MODEL, Monitor.SILENT).resolve("onnx/w");
  }

  private void leavePart(byte[] bytes) throws IOException {
    Files.write(Files.createDirectories(home.resolve("latens/tiny/onnx")).resolve("w.part"), bytes);
  }

  @Test
  void aJobNamesTheCommandWhichFetchesOnceAndMendsDamage() throws IOException {
    assertThatThrownBy(() -> cache().require(MODEL))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("latens models get tiny");
    assertThat(requests).isEmpty();
    assertThat(fetch()).hasBinaryContent(CONTENT).startsWith(cache().require(MODEL));
    Files.write(fetch(), new byte[1000]);
    assertThat(requests).containsExactly("/a/b/resolve/c0/onnx/w 0");
    assertThat(fetch()).hasBinaryContent(CONTENT);
  }

  @Test
  void aCutIsResumedInTheSameCallOrTheNext() throws IOException {
    mostPerAnswer = 300;
    failsFrom = 600;
    assertThatThrownBy(this::fetch).hasMessageContainingAll("status 503", "another try goes on");
    assertThat(cache().has(MODEL)).isFalse();
    failsFrom = 1000;
    assertThat(fetch()).hasBinaryContent(CONTENT);
    assertThat(requests)
        .map(request -> request.replaceFirst(".* ", ""))
        .containsExactly("0", "300", "600", "600", "900");
  }

  @Test
  void aServerWithoutRangesStartsAgainButNotForEver() throws IOException {
    takesRanges = false;
    mostPerAnswer = 300;
    assertThatThrownBy(this::fetch).isInstanceOf(IOException.class);
    assertThat(requests).hasSize(2);
    mostPerAnswer = 1000;
    assertThat(fetch()).hasBinaryContent(CONTENT);
  }

  @Test
  void aWrongDigestOrLengthLeavesNothing() {
    mostPerAnswer = 2000;
    for (byte[] wrong : List.of(new byte[1000], new byte[10], Arrays.copyOf(CONTENT, 1001))) {
      served = wrong;
      assertThatThrownBy(this::fetch).hasMessageContaining("wrong SHA-256");
      assertThat(home.resolve("latens/tiny/onnx")).isEmptyDirectory();
    }
  }

  @Test
  void aDamagedRemnantIsFetchedAfresh() throws IOException {
    leavePart(new byte[400]);
    assertThat(fetch()).hasBinaryContent(CONTENT);
  }

  @Test
  void aRedirectKeepsTheRangeAndLeavesTheTokenBehind() throws IOException {
    String store = variables.get("HF_ENDPOINT");
    variables.put("HF_TOKEN", "invented");
    variables.put(
        "HF_ENDPOINT",
        start(
            exchange -> {
              requests.add(exchange.getRequestHeaders().getFirst("Authorization"));
              exchange.getResponseHeaders().add("Location", store + "blob");
              exchange.sendResponseHeaders(302, -1);
              exchange.close();
            }));
    leavePart(Arrays.copyOf(CONTENT, 400));
    assertThat(fetch()).hasBinaryContent(CONTENT);
    assertThat(requests).containsExactly("Bearer invented", "/blob 400");
  }

  @Test
  void offlineOnlyTheHubsOwnCacheServes() throws IOException {
    variables.put("HF_HUB_OFFLINE", "true");
    assertThatThrownBy(this::fetch).hasMessageContaining("HF_HUB_OFFLINE");
    Path snapshot = Files.createDirectories(home.resolve("hub/models--a--b/snapshots/c0/onnx"));
    Files.write(snapshot.resolve("w"), CONTENT);
    assertThat(fetch()).hasBinaryContent(CONTENT);
    assertThat(requests).isEmpty();
  }

  @Test
  void aProxyIsUsedUnlessTheHostIsExempt() throws IOException {
    variables.put("HTTP_PROXY", start(this::serve));
    Files.delete(fetch());
    variables.put("no_proxy", "example.org, 127.0.0.1");
    fetch();
    assertThat(requests)
        .containsExactly(
            variables.get("HF_ENDPOINT") + "a/b/resolve/c0/onnx/w 0", "/a/b/resolve/c0/onnx/w 0");
  }

  @Test
  void theMostSpecificVariableNamesTheFolder() {
    variables.clear();
    String[][] places = {
      {"HOME", ".cache/huggingface/latens"},
      {"XDG_CACHE_HOME", "huggingface/latens"},
      {"HF_HOME", "latens"},
      {"HF_HUB_CACHE", "latens"},
      {"LATENS_MODELS", ""}
    };
    for (String[] place : places) {
      variables.put(place[0], home.resolve(place[0]).toString());
      assertThat(cache().folder(MODEL))
          .isEqualTo(home.resolve(place[0]).resolve(place[1]).resolve("tiny"));
    }
  }
}
