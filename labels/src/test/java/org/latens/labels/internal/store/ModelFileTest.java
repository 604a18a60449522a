package org.latens.labels.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.latens.core.InputException;
import org.latens.core.Matrix;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.Learner;
import org.latens.labels.Planted;
import org.latens.labels.Tagger;
import org.latens.labels.internal.model.Model;

class ModelFileTest {
  private static final int VERSION_AT = 8;
  private static final int LENGTH_AT = 12;
  private static final int BODY_AT = 24;

  private final byte[] sound = StoredModels.bytes("ridge");

  static List<String> methods() {
    return Learner.methods();
  }

  @Test
  void everyChangedByteAndEveryCutIsRefused() {
    Rng rng = Rng.of(1, "bits");
    for (int at = 0; at < sound.length; at++) {
      String expected = at < VERSION_AT ? "is not a Latens model" : "is a damaged model";
      byte[] changed = sound.clone();
      changed[at] = (byte) (changed[at] ^ (1 << rng.nextInt(8)));
      assertRefused(changed, expected);
      assertRefused(Arrays.copyOf(sound, at), expected);
    }
  }

  /** With the checksums made right, the reader's own checks are all that is left. */
  @ParameterizedTest
  @MethodSource("methods")
  void aResealedChangeIsRefusedOrStillPredicts(String method) throws IOException {
    byte[] original = StoredModels.bytes(method);
    Rng rng = Rng.of(1, method);
    int[] awkward = {-1, 0, 1, 7, Integer.MAX_VALUE, Integer.MIN_VALUE, 1 << 28};
    int refused = 0;
    for (int trial = 0; trial < 150; trial++) {
      ByteBuffer changed = ByteBuffer.wrap(original.clone());
      int span = original.length - BODY_AT - 8;
      int at = BODY_AT + rng.nextInt(trial % 2 == 0 ? span : Math.min(span, 2000));
      changed.putInt(at, awkward[rng.nextInt(awkward.length)]);
      try {
        Matrix scores = load(reseal(changed)).predict(StoredModels.newRows());
        assertThat(scores.columns()).isEqualTo(Planted.LABELS.size());
      } catch (InputException e) {
        refused++;
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  void newerFormatsPartsAndKindsAskForAnUpgrade() throws IOException {
    assertRefused(reseal(ByteBuffer.wrap(sound.clone()).putInt(VERSION_AT, 2)), "format version 2");
    Part model = ModelFile.read(new ByteArrayInputStream(sound), "sound", Model::read).toPart();
    assertRefused(write(model.with("scorer", Part.of("linear", 2))), "newer Latens");
    assertRefused(write(model.with("scorer", Part.of("forest", 1))), "the part \"forest\"");
  }

  @Test
  void partsThatDoNotFitEachOtherAreRefused() throws IOException {
    Part model = ModelFile.read(new ByteArrayInputStream(sound), "sound", Model::read).toPart();
    Part scaled = model.part("scorer");
    Part narrow = scaled.part("inner").with("weights", FloatBlock.zeros(2, 4));
    assertRefused(write(model.with("scorer", scaled.with("inner", narrow))), "damaged");
    assertRefused(write(model.withTexts("labels", List.of("one"))), "damaged");
    Part numeric = model.part("encoder").part("numeric").with("marked", new int[] {99});
    assertRefused(
        write(model.with("encoder", model.part("encoder").with("numeric", numeric))), "damaged");
  }

  @Test
  void claimsOfSizeAndDepthAreRefusedWithoutAllocating() throws IOException {
    ByteBuffer endless = ByteBuffer.wrap(sound.clone()).putLong(LENGTH_AT, 1L << 40);
    assertRefused(reseal(endless), "it claims 1099511627776 bytes");
    assertRefused(
        reseal(ByteBuffer.wrap(sound.clone()).putLong(LENGTH_AT, 1_900_000_000)), "cut short");
    assertRefused(
        reseal(ByteBuffer.wrap(sound.clone()).putInt(BODY_AT, Integer.MAX_VALUE)),
        "it claims 2147483647 values");
    Part deep = Part.of("model", 1);
    for (int level = 0; level < 40; level++) {
      deep = Part.of("model", 1).with("inner", deep);
    }
    assertRefused(write(deep), "nest more than 32 deep");
  }

  @Test
  void aStreamMayGoOnAfterAModelButAFileMayNot(@TempDir Path folder) throws IOException {
    byte[] longer = Arrays.copyOf(sound, sound.length + 3);
    InputStream in = new ByteArrayInputStream(longer);
    Path file = folder.resolve("model.latens");
    Tagger.load(in).save(file);
    assertThat(in.available()).isEqualTo(3);
    assertThat(Tagger.load(file).method()).isEqualTo("ridge");
    Files.write(file, longer);
    assertThatThrownBy(() -> Tagger.load(file))
        .hasMessageContainingAll("model.latens", "bytes follow");
    assertThatThrownBy(() -> Tagger.load(folder)).hasMessageContaining("no such file");
    assertRefused("id,label\n1,a\n".getBytes(UTF_8), "is not a Latens model");
  }

  private static void assertRefused(byte[] bytes, String message) {
    assertThatThrownBy(() -> load(bytes))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  private static Tagger load(byte[] bytes) throws IOException {
    return Tagger.load(new ByteArrayInputStream(bytes));
  }

  private static byte[] write(Part part) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ModelFile.write(part, out);
    return out.toByteArray();
  }

  private static byte[] reseal(ByteBuffer file) {
    int end = file.capacity() - Integer.BYTES;
    file.putInt(BODY_AT - Integer.BYTES, checksum(file, 0, BODY_AT - Integer.BYTES));
    byte[] bytes = new byte[file.capacity()];
    file.putInt(end, checksum(file, BODY_AT, end)).get(0, bytes);
    return bytes;
  }

  private static int checksum(ByteBuffer file, int from, int to) {
    CRC32 sum = new CRC32();
    sum.update(file.slice(from, to - from));
    return (int) sum.getValue();
  }
}
