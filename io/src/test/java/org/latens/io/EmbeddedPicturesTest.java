package org.latens.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Features;
import org.latens.core.Media;
import org.latens.core.Monitor;
import org.latens.testing.Fixtures;

/** Pictures as bytes in Parquet. pictures.py, beside the files, says how pyarrow wrote them. */
class EmbeddedPicturesTest {
  private static final Path FILES = Fixtures.root().resolve("io/src/test/resources/pictures");

  @ParameterizedTest
  @ValueSource(strings = {"hugging-face", "second-version", "delta", "plain"})
  void anyRowCanBeReadInAnyOrder(String name, @TempDir Path folder) throws IOException {
    LabelFile file =
        DataFiles.readTagged(
            FILES.resolve(name + ".parquet"), ReadOptions.defaults(), Monitor.SILENT);
    Path copy = folder.resolve("copy.parquet");
    file.writeWithCandidates(file.data().candidates(), copy, Monitor.SILENT);
    LabelFile again =
        DataFiles.readTagged(copy, ReadOptions.defaults().withImageColumn("image"), Monitor.SILENT);

    for (LabelFile read : List.of(file, again)) {
      Media pictures = read.data().features().pictures().orElseThrow();
      assertThat(pictures.name()).isEqualTo("image");
      for (int row : new int[] {29, 0, 13, 14, 1, 28, 12, 11, 6}) {
        assertThat(pictures.read(row)).isEqualTo(picture(row));
      }
      assertThatThrownBy(() -> pictures.read(5)).hasMessage("is missing");
      assertThat(pictures.selectRows(new int[] {20}).read(0)).isEqualTo(picture(20));
    }
  }

  @Test
  void theyRunOnThroughTheParts(@TempDir Path folder) throws IOException {
    Path parts = Files.createDirectory(folder.resolve("parts"));
    for (int part = 0; part < 3; part++) {
      Files.copy(FILES.resolve("hugging-face.parquet"), parts.resolve(part + ".parquet"));
    }
    LabelFile file = DataFiles.readTagged(parts, ReadOptions.defaults(), Monitor.SILENT);
    Path copy = folder.resolve("copy.parquet");
    file.writeWithCandidates(file.data().candidates(), copy, Monitor.SILENT);

    for (Path read : List.of(parts, copy)) {
      Features rows =
          DataFiles.readTagged(read, ReadOptions.defaults(), Monitor.SILENT).data().features();
      for (int row : new int[] {89, 0, 30, 29, 61}) {
        assertThat(rows.pictures().orElseThrow().read(row)).isEqualTo(picture(row % 30));
      }
    }
  }

  @Test
  void aPassOverTheRowsLeavesThePicturesUnread(@TempDir Path folder) throws IOException {
    byte[] bytes = Files.readAllBytes(FILES.resolve("plain.parquet"));
    bytes[new String(bytes, ISO_8859_1).indexOf("picture 29")]++;
    Path damaged = Files.write(folder.resolve("damaged.parquet"), bytes);

    List<Features> batches = new ArrayList<>();
    FeatureSchema schema = FeatureSchema.of(List.of(), List.of(), List.of()).withPictures("photo");
    DataFiles.streamFeatures(damaged, schema, ReadOptions.defaults(), Monitor.SILENT)
        .forEach(batches::add);
    Media pictures = batches.get(0).pictures().orElseThrow();
    assertThatThrownBy(() -> pictures.read(29)).hasMessageContaining("damaged");
    assertThat(pictures.read(0)).isEqualTo(picture(0));
  }

  private static byte[] picture(int row) {
    return ("GIF89a\u00ff picture " + (row == 14 ? 12 : row)).getBytes(ISO_8859_1);
  }
}
