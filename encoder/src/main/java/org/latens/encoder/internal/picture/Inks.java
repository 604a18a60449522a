package org.latens.encoder.internal.picture;

import java.awt.image.BufferedImage;
import java.awt.image.Raster;

/** JPEG's four channels as RGB. The decoder would use whatever ink profile this machine has. */
final class Inks {
  private Inks() {}

  /** As Adobe stores them, 255 is no ink. In YCCK, the three inks are coded as if they were RGB. */
  static BufferedImage toRgb(Raster stored, boolean isYcck) {
    int width = stored.getWidth();
    BufferedImage image = new BufferedImage(width, stored.getHeight(), BufferedImage.TYPE_INT_RGB);
    int[] samples = new int[4 * width];
    int[] rgb = new int[width];
    for (int y = 0; y < stored.getHeight(); y++) {
      stored.getPixels(0, y, width, 1, samples);
      for (int x = 0; x < width; x++) {
        int first = samples[4 * x];
        int second = samples[4 * x + 1];
        int third = samples[4 * x + 2];
        int paper = samples[4 * x + 3];
        double red = isYcck ? 255 - first - 1.402 * (third - 128) : first;
        double green =
            isYcck ? 255 - first + 0.344136 * (second - 128) + 0.714136 * (third - 128) : second;
        double blue = isYcck ? 255 - first - 1.772 * (second - 128) : third;
        rgb[x] = (level(red, paper) << 16) | (level(green, paper) << 8) | level(blue, paper);
      }
      image.getRaster().setDataElements(0, y, width, 1, rgb);
    }
    return image;
  }

  private static int level(double light, int paper) {
    return (int) (Math.max(0, Math.min(255, light)) * paper / 255 + 0.5);
  }
}
