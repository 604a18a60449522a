package org.latens.bench.review;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.latens.core.LabelSets;
import org.latens.core.internal.Json;

/** Checks rows in a running app, and knows the truth. */
public record Reviewer(URI address, LabelSets truth) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  /** What the page counts down. */
  public int auditRowsLeft() throws IOException, InterruptedException {
    return ((Number) Objects.requireNonNull(ask("status", Map.of()).get("auditLeft"))).intValue();
  }

  Map<?, ?> next(String queue) throws IOException, InterruptedException {
    return (Map<?, ?>) Objects.requireNonNull(ask("next", Map.of("queue", queue)).get("row"));
  }

  /**
   * Gives a verdict on each tag shown, adds the other true ones, and returns the row's position.
   */
  int save(Map<?, ?> shown, String queue) throws IOException, InterruptedException {
    int row = ((Number) Objects.requireNonNull(shown.get("row"))).intValue();
    Map<String, String> verdicts = new LinkedHashMap<>();
    for (Object tag : (List<?>) Objects.requireNonNull(shown.get("tags"))) {
      verdicts.put(String.valueOf(((Map<?, ?>) tag).get("label")), "no");
    }
    for (int label : truth.row(row)) {
      verdicts.put(truth.names().get(label), "yes");
    }
    Map<Object, Object> request = new LinkedHashMap<>(shown);
    request.put("verdicts", verdicts);
    request.put("checked", queue.equals("audit") ? "audit" : "row");
    ask("save", request);
    return row;
  }

  void awaitProbabilities() throws IOException, InterruptedException {
    while (true) {
      Map<String, @Nullable Object> status = ask("status", Map.of());
      if (!"".equals(status.get("problem"))) {
        throw new IOException(String.valueOf(status.get("problem")));
      }
      if (Boolean.FALSE.equals(status.get("judging"))) {
        return;
      }
      Thread.sleep(25);
    }
  }

  private Map<String, @Nullable Object> ask(String action, Map<?, ?> request)
      throws IOException, InterruptedException {
    HttpResponse<String> response =
        HTTP.send(
            HttpRequest.newBuilder(address.resolve("api/" + action))
                .POST(HttpRequest.BodyPublishers.ofString(Json.compact(request)))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException(response.body());
    }
    return Json.parseObject(response.body());
  }
}
