package org.latens.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.latens.export.internal.WebPage;

/**
 * A report: one HTML file that makes no request.
 *
 * @param parts the scripts and styles under {@code report/}, each after those that it uses
 * @param data what the scripts find in {@code report}, apart from the summary
 */
record Page(String heading, List<String> parts, Supplier<Map<String, Object>> data) {
  static final String FILE = "report.html";

  static List<String> parts(String folder, String... names) {
    return List.of(names).stream().map(name -> folder + "/" + name).toList();
  }

  void write(Summary summary, OutputStream out) throws IOException {
    Map<String, @Nullable Object> entries = summary.untimed();
    Object subject = entries.get(Summary.TITLE);
    String title = Escapes.xml(subject == null ? heading : heading + ": " + subject);
    Map<String, Object> report = new LinkedHashMap<>(data.get());
    report.put("summary", entries);
    report.put("verifiedSetting", summary.spelt("verified"));
    out.write(new WebPage(parts, false).render(title, report));
  }
}
