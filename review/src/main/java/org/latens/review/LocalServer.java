package org.latens.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.core.internal.Json;

/**
 * Serves one page, its actions and the rows' files, to this machine alone and to whoever knows the
 * address. Other sites open in the same browser are kept out by the token, and by Host and Origin.
 */
final class LocalServer implements AutoCloseable {
  static final int LARGEST_REQUEST = 1 << 20;

  private static final int TOKEN_BYTES = 16;
  private static final Pattern ROW_FILE = Pattern.compile("GET ([a-z]+)/(\\d{1,9})");
  private static final Duration TICKET_LIFE = Duration.ofMinutes(2);

  /** Answers a JSON object with one. */
  @FunctionalInterface
  interface Action {
    Reply answer(Map<String, @Nullable Object> request);
  }

  /** Gives a row's file of one kind, or fails with a text that follows "The picture". */
  @FunctionalInterface
  interface FileSource {
    File of(int row) throws IOException;
  }

  record File(String type, byte[] bytes) {}

  record Reply(int status, Map<String, ?> body) {
    static Reply ok(Map<String, ?> body) {
      return new Reply(200, body);
    }

    static Reply refusal(int status, String message) {
      return new Reply(status, Map.of("message", message));
    }
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final String host;
  private final String home;

  /** The paths that lead home once, with the time at which each lapses. */
  private final Map<String, Instant> tickets = new ConcurrentHashMap<>();

  private boolean isStarted;

  /** Takes the port, or a free one for 0, but answers nothing yet. */
  LocalServer(int port) throws IOException {
    // The server sends headers and body apart, and the body would wait 40 ms for an
    // acknowledgement.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    try {
      server = HttpServer.create(new InetSocketAddress(loopback, port), 0);
    } catch (BindException e) {
      throw new InputException(
          Message.of(
              "port %d is in use or not allowed; give another `port`, or none for a free one",
              port),
          e);
    }
    host = "127.0.0.1:" + server.getAddress().getPort();
    home = secretPath();
  }

  URI address() {
    return URI.create("http://" + host + home);
  }

  URI oneUseAddress() {
    String ticket = secretPath();
    tickets.put(ticket, Instant.now().plus(TICKET_LIFE));
    return address().resolve(ticket);
  }

  void start(byte[] page, Map<String, Action> actions, Map<String, FileSource> files) {
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            handle(exchange, page, actions, files);
          }
        });
    server.setExecutor(threads);
    server.start();
    isStarted = true;
  }

  @Override
  public void close() {
    if (!isStarted) {
      // A server that never ran does not let go of its port.
      server.start();
    }
    server.stop(0);
    threads.shutdown();
  }

  private void handle(
      HttpExchange exchange,
      byte[] page,
      Map<String, Action> actions,
      Map<String, FileSource> files)
      throws IOException {
    String path = String.valueOf(exchange.getRequestURI().getRawPath());
    boolean isOwn = isFromOwnPage(exchange.getRequestHeaders());
    if (isOwn && exchange.getRequestMethod().equals("GET") && redeem(path)) {
      exchange.getResponseHeaders().set("Location", home);
      send(exchange, new Reply(303, Map.of()));
      return;
    }
    if (!isOwn || !hasToken(path)) {
      String advice =
          "This address is incomplete, or from an earlier start. Open the one that latens labels"
              + " review printed last, in full.";
      send(exchange, 403, "text/plain", advice.getBytes(UTF_8));
      return;
    }
    String route = exchange.getRequestMethod() + " " + path.substring(home.length());
    Matcher rowFile = ROW_FILE.matcher(route);
    FileSource source = rowFile.matches() ? files.get(rowFile.group(1)) : null;
    if (route.equals("GET ")) {
      send(exchange, 200, "text/html", page);
    } else if (route.startsWith("POST api/")) {
      send(exchange, act(exchange, actions.get(route.substring("POST api/".length()))));
    } else if (source != null) {
      sendFile(exchange, source, Integer.parseInt(rowFile.group(2)));
    } else {
      send(exchange, Reply.refusal(404, "There is no such page."));
    }
  }

  private boolean isFromOwnPage(Headers headers) {
    return isOwn(headers.get("Host"), "")
        && (!headers.containsKey("Origin") || isOwn(headers.get("Origin"), "http://"));
  }

  /** A client may leave out port 80. */
  private boolean isOwn(@Nullable List<String> values, String scheme) {
    return List.of(scheme + host).equals(values)
        || List.of(scheme + host.replaceFirst(":80$", "")).equals(values);
  }

  private boolean hasToken(String path) {
    String start = path.substring(0, Math.min(path.length(), home.length()));
    return MessageDigest.isEqual(home.getBytes(UTF_8), start.getBytes(UTF_8));
  }

  private boolean redeem(String path) {
    Instant lapses = tickets.remove(path);
    return lapses != null && Instant.now().isBefore(lapses);
  }

  private static String secretPath() {
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    return "/" + HexFormat.of().formatHex(token) + "/";
  }

  private static Reply act(HttpExchange exchange, @Nullable Action action) {
    if (action == null) {
      return Reply.refusal(404, "There is no such action.");
    }
    try {
      byte[] body = exchange.getRequestBody().readNBytes(LARGEST_REQUEST + 1);
      return body.length > LARGEST_REQUEST
          ? Reply.refusal(413, "A request may have at most " + LARGEST_REQUEST + " bytes.")
          : action.answer(Json.parseObject(new String(body, UTF_8)));
    } catch (IOException e) {
      return Reply.refusal(400, "A request must be a JSON object.");
    } catch (InputException e) {
      return Reply.refusal(400, String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      return Reply.refusal(500, "This is a fault in Latens: " + e);
    }
  }

  private static void sendFile(HttpExchange exchange, FileSource source, int row)
      throws IOException {
    File file;
    try {
      file = source.of(row);
    } catch (IOException e) {
      send(exchange, Reply.refusal(404, String.valueOf(e.getMessage())));
      return;
    } catch (InputException e) {
      send(exchange, Reply.refusal(500, "cannot be shown: " + e.getMessage()));
      return;
    }
    send(exchange, 200, file.type, file.bytes);
  }

  private static void send(HttpExchange exchange, Reply reply) throws IOException {
    send(exchange, reply.status, "application/json", Json.compact(reply.body).getBytes(UTF_8));
  }

  private static void send(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", type.matches("(image|audio)/.*") ? type : type + "; charset=utf-8");
    headers.set("Cross-Origin-Resource-Policy", "same-origin");
    headers.set("Cache-Control", "no-store");
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Referrer-Policy", "same-origin");
    headers.set("Content-Security-Policy", "frame-ancestors 'none'");
    boolean hasBody = !exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, hasBody ? body.length : -1);
    if (hasBody) {
      exchange.getResponseBody().write(body);
    }
  }
}
