package org.latens.export.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.latens.core.internal.Json;
import org.latens.core.internal.Originals;

/**
 * One HTML page with its data, styles and scripts inside. Its content security policy admits those
 * styles and scripts by their hashes, and no request but, for an app, those to its own server.
 *
 * @param parts the scripts and styles, each after those that it uses: under {@code report/}, or by
 *     an absolute name on the class path
 */
public record WebPage(List<String> parts, boolean isApp) {
  private static final String REPORT = "/org/latens/export/report/";
  private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/";
  private static final List<String> COMMON =
      List.of(
          "common/page.css",
          "common/text.js",
          "common/page.js",
          "common/figure.js",
          "common/chart.js");

  /**
   * The page in UTF-8.
   *
   * @param titleHtml the heading, already escaped
   * @param data what the scripts find in {@code report}
   */
  public byte[] render(String titleHtml, Map<String, Object> data) throws IOException {
    String style = joined(".css");
    String library = "/*\n" + resource(D3 + "LICENSE") + "*/\n" + resource(D3 + "dist/d3.min.js");
    String script = "\"use strict\";\n" + joined(".js");
    // Inside a script element only "<" can end the element or start a comment.
    String json = Json.compact(data).replace("<", "\\u003c");
    return resource("page.html")
        .formatted(
            hash(library),
            hash(script),
            hash(style),
            titleHtml,
            style,
            json,
            library,
            script,
            isApp ? "'self'" : "'none'")
        .getBytes(UTF_8);
  }

  private String joined(String extension) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String part : Stream.concat(COMMON.stream(), parts.stream()).toList()) {
      if (part.endsWith(extension)) {
        text.append(resource(part)).append('\n');
      }
    }
    return text.toString();
  }

  /** Browsers hash a script after making its line ends LF, whatever a checkout made of them. */
  private static String resource(String name) throws IOException {
    String path = name.startsWith("/") ? name : REPORT + name;
    try (InputStream in = Objects.requireNonNull(WebPage.class.getResourceAsStream(path), path)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String hash(String text) {
    return Base64.getEncoder().encodeToString(Originals.sha256().digest(text.getBytes(UTF_8)));
  }
}
