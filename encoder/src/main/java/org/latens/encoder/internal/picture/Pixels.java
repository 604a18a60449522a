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
