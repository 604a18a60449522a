package org.latens.io.internal.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SnappyStreamTest {
  @Test
  void itUndoesTheLibrarysCompressionPastItsWindow() throws IOException {
    Random random = new Random(1);
    byte[] plain = new byte[SnappyStream.WINDOW + 300_000];
    random.nextBytes(plain);
    // Repeats from near and far, some of which overlap themselves, between literals of any length.
    for (int at = 70_000;
        at < plain.length - 200;
        at += 200 + random.nextInt(1 << random.nextInt(13))) {
      int back = 1 + random.nextInt(1 << random.nextInt(16));
      for (int k = random.nextInt(1 << random.nextInt(8)), to = at; k >= 0; k--, to++) {
        plain[to] = plain[to - back];
      }
    }
    SnappyCompressor library = new SnappyCompressor();
    byte[] packed = new byte[library.maxCompressedLength(plain.length)];
    int size = library.compress(plain, 0, plain.length, packed, 0, packed.length);

    assertThat(size).isLessThan(plain.length);
    assertThat(new SnappyStream(new ByteArrayInputStream(packed, 0, size)).readAllBytes())
        .isEqualTo(plain);
  }

  @Test
  void aCopyFromBeforeTheStartIsDamage() {
    byte[] packed = {9, 0, 'a', 1, 2};
    assertThatIOException()
        .isThrownBy(() -> new SnappyStream(new ByteArrayInputStream(packed)).readAllBytes());
  }
}
