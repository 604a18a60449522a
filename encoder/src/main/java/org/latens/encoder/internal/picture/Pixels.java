package org.latens.encoder.internal.picture;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** An upright, opaque picture: 0xRRGGBB, row by row. */
public record Pixels(int width, int height, int[] rgb) {
  /** The mean red, green and blue in each cell of a square grid, which resizing hardly changes. */
  public float[] means(int grid) {
    float[] means = new float[3 * grid * grid];
    double cellWidth = (double) width / grid;
    double cellHeight = (double) height / grid;
    for (int cell = 0; cell < grid * grid; cell++) {
      int line = cell / grid;
      double left = (cell % grid) * cellWidth;
      double top = line * cellHeight;
      double[] sums = new double[3];
      for (int y = (int) top; y < Math.min(height, top + cellHeight); y++) {
        double down = Math.min(y + 1, top + cellHeight) - Math.max(y, top);
        for (int x = (int) left; x < Math.min(width, left + cellWidth); x++) {
          double area = down * (Math.min(x + 1, left + cellWidth) - Math.max(x, left));
          int pixel = rgb[y * width + x];
          sums[0] += area * (pixel >> 16);
          sums[1] += area * ((pixel >> 8) & 255);
          sums[2] += area * (pixel & 255);
        }
      }
      for (int channel = 0; channel < 3; channel++) {
        means[3 * cell + channel] = (float) (sums[channel] / (cellWidth * cellHeight));
      }
    }
    return means;
  }

  /** A JPEG whose longer side is at most this long. */
  public byte[] thumbnail(int side) {
    double scale = Math.min(1, (double) side / Math.max(width, height));
    int across = (int) Math.max(1, Math.round(width * scale));
    int down = (int) Math.max(1, Math.round(height * scale));
    Pixels small = Resampling.BICUBIC.resize(this, across, down, across, down);
    BufferedImage image = new BufferedImage(across, down, BufferedImage.TYPE_INT_RGB);
    image.getRaster().setDataElements(0, 0, across, down, small.rgb);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    // Given a plain stream, ImageIO would make a temporary file.
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "jpeg", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
