package org.latens.encoder.internal.picture;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;

/**
 * A decoded picture's rows as RGB on white. Samples count as they are stored, whatever the colour
 * profile, as they did when the models were trained. Java's own conversion would lighten greys.
 */
final class Colours {
  private final BufferedImage image;
  private final ColorModel model;
  private final int bands;
  private final int colours;
  private final boolean isPlain;
  private final float[] samples;
  private final float toLevel;

  Colours(BufferedImage image) {
    this.image = image;
    model = image.getColorModel();
    bands = image.getRaster().getNumBands();
    colours = model.getNumColorComponents();
    int space = model.getColorSpace().getType();
    isPlain =
        model instanceof ComponentColorModel
            && (space == ColorSpace.TYPE_GRAY
                || space == ColorSpace.TYPE_RGB
                || space == ColorSpace.TYPE_CMYK);
    samples = new float[image.getWidth() * bands];
    int type = model.getTransferType();
    boolean isFraction = type == DataBuffer.TYPE_FLOAT || type == DataBuffer.TYPE_DOUBLE;
    toLevel = isFraction ? 255 : 255f / ((1L << model.getComponentSize(0)) - 1);
  }

  void readRow(int y, int[] rgb) {
    if (!isPlain) {
      image.getRGB(0, y, rgb.length, 1, rgb, 0, rgb.length);
      for (int x = 0; x < rgb.length; x++) {
        int argb = rgb[x];
        rgb[x] = onWhite((argb >> 16) & 255, (argb >> 8) & 255, argb & 255, argb >>> 24, false);
      }
      return;
    }
    image.getRaster().getPixels(0, y, rgb.length, 1, samples);
    int next = colours == 1 ? 0 : 1;
    boolean hasAlpha = model.hasAlpha();
    for (int x = 0, at = 0; x < rgb.length; x++, at += bands) {
      int red = level(at);
      int green = level(at + next);
      int blue = level(at + 2 * next);
      if (colours == 4) {
        int paper = 255 - level(at + 3);
        red = product(255 - red, paper);
        green = product(255 - green, paper);
        blue = product(255 - blue, paper);
      }
      rgb[x] =
          hasAlpha
              ? onWhite(red, green, blue, level(at + colours), model.isAlphaPremultiplied())
              : (red << 16) | (green << 8) | blue;
    }
  }

  private int level(int sample) {
    return Math.max(0, Math.min(255, (int) (samples[sample] * toLevel + 0.5f)));
  }

  private static int onWhite(int red, int green, int blue, int alpha, boolean isPremultiplied) {
    int share = isPremultiplied ? 255 : alpha;
    return (Math.min(255, product(red, share) + 255 - alpha) << 16)
        | (Math.min(255, product(green, share) + 255 - alpha) << 8)
        | Math.min(255, product(blue, share) + 255 - alpha);
  }

  private static int product(int level, int other) {
    return (level * other + 127) / 255;
  }
}
