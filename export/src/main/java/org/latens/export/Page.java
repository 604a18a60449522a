package org.latens.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Json;
import org.latens.core.internal.Originals;

/**
 * A report: one HTML file with its data, styles and scripts inside. Its content security policy
 * admits those styles and scripts by their hashes, and no request of any kind.
 *
 * @param parts the scripts and styles under {@code report/}, each after those that it uses
 * @param data what the scripts find in {@code report}, apart from the summary
 */
record Page(String heading, List<String> parts, Supplier<Map<String, Object>> data) {
  static final String FILE = "report.html";

  private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/";
  private static final List<String> COMMON =
      parts("common", "page.css", "text.js", "page.js", "figure.js", "chart.js");

  static List<String> parts(String folder, String... names) {
    return List.of(names).stream().map(name -> folder + "/" + name).toList();
  }

  void write(Summary summary, OutputStream out) throws IOException {
    Map<String, @Nullable Object> entries = summary.untimed();
    Object subject = entries.get(Summary.TITLE);
    String title = Escapes.xml(subject == null ? heading : heading + ": " + subject);
    String style = joined(".css");
    String library = "/*\n" + resource(D3 + "LICENSE") + "*/\n" + resource(D3 + "dist/d3.min.js");
    String script = "\"use strict\";\n" + joined(".js");
    Map<String, Object> report = new LinkedHashMap<>(data.get());
    report.put("summary", entries);
    String html =
        resource("report/page.html")
            .formatted(
                hash(library),
                hash(script),
                hash(style),
                title,
                style,
                Escapes.script(Json.compact(report)),
                library,
                script);
    out.write(html.getBytes(UTF_8));
  }

  private String joined(String extension) throws IOException {
    List<String> all = new ArrayList<>(COMMON);
    all.addAll(parts);
    StringBuilder text = new StringBuilder();
    for (String part : all) {
      if (part.endsWith(extension)) {
        text.append(resource("report/" + part)).append('\n');
      }
    }
    return text.toString();
  }

  /** Browsers hash a script after making its line ends LF, whatever a checkout made of them. */
  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String hash(String text) {
    return Base64.getEncoder().encodeToString(Originals.sha256().digest(text.getBytes(UTF_8)));
  }
}
