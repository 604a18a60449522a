package org.latens.encoder.internal.picture;

import java.awt.Point;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.PixelInterleavedSampleModel;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Stands in for a whole JPEG while the decoder hands over its rows, and keeps only the mean of each
 * square of pixels. Skipping pixels instead would turn fine textures into false patterns.
 */
final class ShrinkingRaster extends WritableRaster {
  private final int step;
  private final BufferedImage means;
  private final byte[] row;
  private final int[] sums;

  ShrinkingRaster(int width, int height, int bands, int step) {
    super(
        new PixelInterleavedSampleModel(
            DataBuffer.TYPE_BYTE,
            width,
            height,
            bands,
            width * bands,
            IntStream.range(0, bands).toArray()),
        new DataBufferByte(1),
        new Point());
    this.step = step;
    int type = bands == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR;
    means = new BufferedImage(width / step, height / step, type);
    row = new byte[width * bands];
    sums = new int[width * bands];
  }

  BufferedImage destination() {
    return new BufferedImage(means.getColorModel(), this, false, null);
  }

  BufferedImage means() {
    return means;
  }

  /** Rows come from the top down, and again for each pass of a progressive picture. */
  @Override
  public void setRect(int left, int top, Raster rows) {
    for (int y = 0; y < rows.getHeight(); y++) {
      if ((top + y) % step == 0) {
        Arrays.fill(sums, 0);
      }
      rows.getDataElements(0, y, width, 1, row);
      for (int i = 0; i < sums.length; i++) {
        sums[i] += row[i] & 255;
      }
      if ((top + y) % step == step - 1) {
        keepMeans((top + y) / step);
      }
    }
  }

  private void keepMeans(int y) {
    int area = step * step;
    for (int x = 0; x < means.getWidth(); x++) {
      for (int band = 0; band < numBands; band++) {
        int sum = area / 2;
        for (int k = 0; k < step; k++) {
          sum += sums[(x * step + k) * numBands + band];
        }
        row[x * numBands + band] = (byte) (sum / area);
      }
    }
    means.getRaster().setDataElements(0, y, means.getWidth(), 1, row);
  }
}
