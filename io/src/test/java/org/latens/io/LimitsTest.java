package org.latens.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.testing.Fixtures;

class LimitsTest extends Reads {
  private static final Path ARFF = Fixtures.testCase("labels/mulan-xml/data.arff");

  private Path zip(String... namesAndTexts) throws IOException {
    Path file = folder.resolve("data.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      for (int k = 0; k < namesAndTexts.length; k += 2) {
        out.putNextEntry(new ZipEntry(namesAndTexts[k]));
        out.write(namesAndTexts[k + 1].getBytes(ISO_8859_1));
      }
    }
    return file;
  }

  private Path workbook(UnaryOperator<String> changeSheet) throws IOException {
    List<String> parts = new ArrayList<>();
    try (ZipFile book = new ZipFile(resource("plots.xlsx").toFile())) {
      for (ZipEntry part : book.stream().toList()) {
        String text = new String(book.getInputStream(part).readAllBytes(), ISO_8859_1);
        parts.addAll(
            List.of(
                part.getName(),
                part.getName().endsWith("sheet2.xml") ? changeSheet.apply(text) : text));
      }
    }
    return zip(parts.toArray(String[]::new));
  }

  @Test
  void headersThatClaimTooMuch() throws IOException {
    assertRefused(() -> tagged(write("a.txt", "4000000000 5 4\n0 0:1\n")), "line 1", "4000000000");
    assertRefused(() -> tagged(write("a.txt", "1 4000000000 4\n0 0:1\n")), "line 1", "limits");
    assertRefused(() -> tagged(write("a.svm", "0 2000000000:1\n")), "line 1", "limit");
    String npy =
        Files.readString(resource("half.npy"), ISO_8859_1)
            .replace("(5, 2), }         ", "(5000000000, 2), }");
    assertRefused(
        () -> table(Files.writeString(folder.resolve("a.npy"), npy, ISO_8859_1)),
        "5000000000 rows");
    // The shape of the file's first variable follows the header, its tag and its flags.
    ByteBuffer mat =
        ByteBuffer.wrap(Files.readAllBytes(Fixtures.testCase("labels/mat/narrow_storage.mat")))
            .order(ByteOrder.LITTLE_ENDIAN);
    assertThat(mat.getInt(160)).isEqualTo(5);
    for (int rows : new int[] {900_000_000, 2_000_000_000}) {
      assertRefused(
          () -> table(Files.write(folder.resolve("a.mat"), mat.putInt(160, rows).array())),
          rows + "x2");
    }
  }

  @Test
  void anArchiveThatExpandsTooFar() throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(member)) {
      out.write(("#" + " ".repeat(1 << 20) + "\n").getBytes(ISO_8859_1));
    }
    Path file = folder.resolve("a.svm.gz");
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int k = 0; k < 2000; k++) {
        member.writeTo(out);
      }
    }
    assertRefused(() -> tagged(file), "expands to more than 500 times");
  }

  @Test
  void aLineWithoutEnd() {
    assertRefused(() -> tagged(write("a.svm", "1".repeat(34_000_000))), "line 1", "limit");
    assertRefused(
        () -> table(csv(",".repeat(2_100_000)), DEFAULTS.withSeparator(',')), "line 1", "limit");
  }

  /** Built whole, the list would take 1.3 GB and the fields 1 GB. */
  @Test
  void aJsonRecordPastALimitIsNotBuilt() {
    String fields =
        IntStream.range(0, 2_000_001)
            .mapToObj(k -> "\"k" + k + "\":1")
            .collect(Collectors.joining(","));
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (String record : List.of("\"z\":[" + "1,".repeat(17_000_000) + "1]", fields)) {
      Path file = csv("{\"a\":1}\n{\"a\":2}\n{" + record + "}\n");
      long before = threads.getCurrentThreadAllocatedBytes();
      assertRefused(() -> table(file), "line 3", "33554432 characters, 2000000 fields");
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(256L << 20);
    }
  }

  /** Among tabs, a fault of quotes would be read on as text. A space picks the other parser. */
  @ParameterizedTest
  @ValueSource(strings = {"a\tb\n", "a\t b\n"})
  void aQuoteLeftOpenPastTheLimit(String header) {
    String rows = "1\t2\n".repeat(20_000) + "1\t\"2\n" + "1\t2\n".repeat(8_500_000);
    assertRefused(() -> table(csv(header + rows)), "line 20002", "past the limit");
  }

  @Test
  void aStrayQuoteFarIntoAFileIsNotALongCell() {
    String rows = ("1\t" + "x".repeat(1000) + "\n").repeat(34_000) + "2\t\"Hi\" she said\n";
    ReadOptions text = DEFAULTS.withCategoryColumns(List.of("b"));
    assertThat(values(table(csv("a\tb\n" + rows), text).column("b")))
        .hasSize(34_001)
        .endsWith("\"Hi\" she said");
  }

  @Test
  void manyEscapedCharactersAreNoReasonToRefuseAWorkbook() throws IOException {
    String note = "<extLst>" + "&amp;".repeat(150_000) + "</extLst></worksheet>";
    assertThat(tagged(workbook(sheet -> sheet.replace("</worksheet>", note))).rows()).isEqualTo(3);
  }

  @Test
  void xmlEntitiesAndDeepNesting() throws IOException {
    String doctype =
        "<!DOCTYPE labels [<!ENTITY name SYSTEM \"" + write("name.txt", "oak").toUri() + "\">]>";
    Path entity = write("a.xml", doctype + "<labels><label name=\"oak\">&name;</label></labels>");
    assertRefused(() -> tagged(ARFF, DEFAULTS.withLabelFile(entity)), "DOCTYPE");
    Path deep = write("b.xml", "<label name=\"oak\">".repeat(5000));
    assertRefused(() -> tagged(ARFF, DEFAULTS.withLabelFile(deep)), "nests over 100");
    assertThat(tagged(workbook(sheet -> sheet)).rows()).isEqualTo(3);
    assertRefused(
        () -> tagged(workbook(sheet -> sheet.replace("<worksheet", doctype + "<worksheet"))),
        "DOCTYPE");
    assertRefused(
        () -> tagged(workbook(sheet -> sheet.replace("r=\"B4\"", "r=\"BBBBBB4\""))),
        "outside any sheet");
  }

  @Test
  void zipArchives() throws IOException {
    Path two = zip("a.csv", "x,y\n1,2\n", "b.csv", "p,q\n1,2\n", "README.txt", "notes");
    assertRefused(() -> table(two), "\"a.csv\", \"b.csv\"", "`sheet`");
    assertThat(table(two, DEFAULTS.withSheet("b.csv")).names()).containsExactly("p", "q");
    Path mulan =
        zip(
            "d/data.arff",
            Files.readString(ARFF),
            "d/labels.xml",
            Files.readString(ARFF.resolveSibling("data.xml")));
    assertThat(tagged(mulan).candidates().labels()).isEqualTo(4);
    String inner = Files.readString(mulan, ISO_8859_1);
    assertRefused(() -> tagged(zip("inner.zip", inner)), "inside an archive");
  }

  @Test
  void aCutBinaryFileIsNeverReadAsAShorterOne() throws IOException {
    for (String name : List.of("named.mat", "half.npy", "plots.xlsx")) {
      byte[] bytes = Files.readAllBytes(resource(name));
      Path cut = Files.write(folder.resolve(name), Arrays.copyOf(bytes, bytes.length * 9 / 10));
      assertRefused(() -> table(cut), name, "again");
    }
  }
}
