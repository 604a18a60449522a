package org.latens.encoder.internal.picture;

/**
 * Lossy WebP has one colour for four pixels. The decoder here repeats it, and libwebp interpolates
 * with weights 3/4 and 1/4, which equals the repeated colour smoothed by 1/4, 1/2, 1/4.
 */
final class Chroma {
  private Chroma() {}

  /** Each pixel keeps its luma, and takes the colour differences of the smoothed picture. */
  static Pixels interpolated(Pixels picture) {
    int width = picture.width();
    int[] rgb = picture.rgb();
    int[] result = new int[rgb.length];
    for (int y = 0; y < picture.height(); y++) {
      for (int x = 0; x < width; x++) {
        int red = 0;
        int green = 0;
        int blue = 0;
        for (int dy = -1; dy <= 1; dy++) {
          int start = within(y + dy, picture.height()) * width;
          for (int dx = -1; dx <= 1; dx++) {
            int weight = (2 - dx * dx) * (2 - dy * dy);
            int pixel = rgb[start + within(x + dx, width)];
            red += weight * (pixel >> 16);
            green += weight * ((pixel >> 8) & 255);
            blue += weight * (pixel & 255);
          }
        }
        int own = rgb[y * width + x];
        double lift = 16 * luma(own >> 16, (own >> 8) & 255, own & 255) - luma(red, green, blue);
        result[y * width + x] =
            (level(red + lift) << 16) | (level(green + lift) << 8) | level(blue + lift);
      }
    }
    return new Pixels(width, picture.height(), result);
  }

  private static double luma(int red, int green, int blue) {
    return 0.299 * red + 0.587 * green + 0.114 * blue;
  }

  private static int level(double sixteenths) {
    return within((int) (sixteenths / 16 + 0.5), 256);
  }

  private static int within(int value, int count) {
    return Math.max(0, Math.min(count - 1, value));
  }
}
