package org.latens.io.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.io.internal.sheet.TextRecord;

class CsvWriterTest {
  @Test
  void formulasAreGuardedAndNumbersAreNot() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    CsvWriter csv = new CsvWriter(out);
    csv.row(List.of("=1+1", "@a", "-2+3", "'=x", "'tis", "-1.5e-3", "+1", "a;=b", "say \"hi\""));
    csv.number(-2).number(0.1).number(Double.NaN).endRow();
    csv.flush();
    assertThat(out.toString(StandardCharsets.UTF_8))
        .isEqualTo("'=1+1,'@a,'-2+3,''=x,'tis,-1.5e-3,+1,\"a;=b\",\"say \"\"hi\"\"\"\n-2,0.1,\n");
  }

  @Test
  void anyTrimmedTextReadsBackExactly(@TempDir Path folder) throws IOException {
    String alphabet = "=+-@'\",;| \t\n1a.#";
    Random random = new Random(1);
    List<String> texts = new ArrayList<>();
    Path file = folder.resolve("texts.csv");
    try (OutputStream out = Files.newOutputStream(file)) {
      CsvWriter csv = new CsvWriter(out);
      csv.row(List.of("id", "text"));
      for (int row = 0; row < 5000; row++) {
        StringBuilder text = new StringBuilder();
        random
            .ints(random.nextInt(6), 0, alphabet.length())
            .forEach(k -> text.append(alphabet.charAt(k)));
        texts.add(text.toString().strip());
        csv.number(row).text(texts.get(row)).endRow();
      }
      csv.flush();
    }
    assertThat(TextRecord.readAll(file, List.of("text")))
        .map(line -> line.get("text"))
        .isEqualTo(texts);
  }
}
