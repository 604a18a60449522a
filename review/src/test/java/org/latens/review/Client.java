package org.latens.review;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.latens.core.internal.Json;
import org.latens.testing.Patience;

/** Asks the app's server what its page would. */
record Client(URI address) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  HttpResponse<String> post(String action, Map<String, ?> body)
      throws IOException, InterruptedException {
    return HTTP.send(
        HttpRequest.newBuilder(address.resolve("api/" + action))
            .POST(HttpRequest.BodyPublishers.ofString(Json.compact(body)))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  Map<String, Object> ask(String action, Map<String, ?> body)
      throws IOException, InterruptedException {
    HttpResponse<String> response = post(action, body);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return Json.parseObject(response.body());
  }

  Map<?, ?> next(String queue) throws IOException, InterruptedException {
    return (Map<?, ?>) ask("next", Map.of("queue", queue)).get("row");
  }

  /** Saves the true tags of a row of {@link Notes}. */
  HttpResponse<String> save(Map<?, ?> row, String scope) throws IOException, InterruptedException {
    return save(row, scope, trueLabel(row));
  }

  /** Saves the true class of a row of {@link Notes#serveClasses}, of four. */
  void saveClass(Map<?, ?> row, String scope) throws IOException, InterruptedException {
    assertThat(save(row, scope, "k" + ((Long) row.get("row") % 4 + 1)).statusCode()).isEqualTo(200);
  }

  private HttpResponse<String> save(Map<?, ?> row, String scope, String label)
      throws IOException, InterruptedException {
    Map<Object, String> verdicts = new LinkedHashMap<>();
    ((List<?>) row.get("tags")).forEach(tag -> verdicts.put(((Map<?, ?>) tag).get("label"), "no"));
    verdicts.put(label, "yes");
    return post(
        "save",
        Map.of(
            "row", row.get("row"),
            "id", row.get("id"),
            "revision", row.get("revision"),
            "checked", scope,
            "verdicts", verdicts));
  }

  /** The status, once the work in the background is done. */
  Map<String, Object> settled() throws IOException, InterruptedException {
    Patience.until(
        () -> {
          Map<String, Object> status = ask("status", Map.of());
          return status.get("judging").equals(false) && status.get("training").equals("");
        },
        () -> ask("status", Map.of()));
    return ask("status", Map.of());
  }

  static String trueLabel(Map<?, ?> row) {
    return Notes.LABELS.get((int) ((Long) row.get("row") % 4));
  }
}
