package org.latens.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.testing.Fixtures;

/** Seeded damage to a file of each format gives a result or a message, never another exception. */
class DamagedFilesTest extends Reads {
  private static final int TRIALS = Integer.getInteger("latens.seeds", 24);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "labels/arff-sparse/sparse.arff",
        "labels/libsvm/train.svm",
        "labels/xc-header/train.txt",
        "labels/mulan-xml/data.xml",
        "labels/mat/sparse.mat",
        "labels/folds/data.csv",
        "network/input-kind/correlation.csv",
        "named.mat",
        "named-v73.mat",
        "half.npy",
        "tables/same.jsonl",
        "tables/same.parquet",
        "tables/same-plain.parquet",
        "plots.xlsx"
      })
  void damageIsSurvived(String name) throws IOException {
    Path file = name.matches("(labels|network)/.*") ? Fixtures.testCase(name) : resource(name);
    byte[] whole = Files.readAllBytes(file);
    int extension =
        Math.max(0, ReaderFuzzer.EXTENSIONS.indexOf(name.substring(name.lastIndexOf('.') + 1)));
    Random random = new Random(name.hashCode());
    int fewest = Integer.MAX_VALUE;
    int most = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      byte[] input = new byte[1 + whole.length];
      System.arraycopy(whole, 0, input, 1, whole.length);
      input[0] = (byte) (extension + ReaderFuzzer.EXTENSIONS.size() * (trial % 3));
      for (int k = trial == 0 ? 0 : 1 + random.nextInt(3); k > 0; k--) {
        input[1 + random.nextInt(whole.length)] =
            random.nextBoolean() ? (byte) random.nextInt() : whole[random.nextInt(whole.length)];
      }
      int accepted =
          ReaderFuzzer.readEveryWay(
              folder, trial % 4 == 3 ? Arrays.copyOf(input, random.nextInt(input.length)) : input);
      fewest = Math.min(fewest, accepted);
      most = Math.max(most, accepted);
    }
    assertThat(fewest).as("the damage must matter").isLessThan(most);
  }
}
