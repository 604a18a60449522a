package org.latens.encoder.internal;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.latens.encoder.internal.picture.Pixels;
import org.latens.encoder.internal.picture.Resampling;

/** What preprocessor_config.json does to a picture: resize, crop the middle, and standardise. */
final class Preprocessor {
  /** The classes of transformers to which a lone number for the size is the shorter side. */
  private static final String KEEP_SHAPE = "(CLIP|Bit|ConvNext|MobileNet|MobileViT).*";

  /** By Pillow's numbers for them. */
  private static final List<Resampling> FILTERS =
      List.of(Resampling.NEAREST, Resampling.LANCZOS, Resampling.BILINEAR, Resampling.BICUBIC);

  private static final int LONGEST_SIDE = 4096;

  /** From this size on, ConvNeXt's processor squeezes the whole picture in. */
  private static final int UNCROPPED = 384;

  private record Size(int width, int height) {}

  private final boolean keepsShape;
  private final Size resized;
  private final Size cropped;
  private final Resampling filter;
  private final double scale;
  private final double[] means;
  private final double[] deviations;
  private final boolean isBlueFirst;

  Preprocessor(Config file) throws IOException {
    for (String step : List.of("do_pad", "include_top", "rescale_offset")) {
      file.expect(step, false);
    }
    file.expect("do_resize", true);
    String type = file.find("feature_extractor_type", String.class).orElse("");
    type = file.find("image_processor_type", String.class).orElse(type);
    Size size = size(file, "size");
    boolean isShorterSide =
        file.entries().get("size") instanceof Number
            ? type.matches(KEEP_SHAPE)
            : file.section("size").count("shortest_edge").isPresent();
    Optional<Number> share = file.find("crop_pct", Number.class);
    if (share.isPresent()) {
      if (!type.startsWith("ConvNext") || !(share.get().doubleValue() >= 0.1)) {
        throw file.unsupported("crop_pct");
      }
      keepsShape = size.width < UNCROPPED;
      int side = keepsShape ? (int) (size.width / share.get().doubleValue()) : size.width;
      resized = new Size(side, side);
      cropped = size;
    } else {
      boolean crops = file.flag("do_center_crop", false);
      if (isShorterSide && !crops) {
        throw new IOException(file.file() + " does not bring all pictures to one size");
      }
      keepsShape = isShorterSide;
      resized = size;
      cropped = crops ? size(file, "crop_size") : size;
    }
    if (cropped.width > resized.width || cropped.height > resized.height) {
      throw new IOException(file.file() + " crops more than it leaves after resizing");
    }
    int number = file.find("resample", Number.class).orElse(2).intValue();
    if (number < 0 || number >= FILTERS.size()) {
      throw file.unsupported("resample");
    }
    filter = FILTERS.get(number);
    scale =
        file.flag("do_rescale", true)
            ? file.find("rescale_factor", Number.class).orElse(1.0 / 255).doubleValue()
            : 1;
    boolean standardises = file.flag("do_normalize", !type.startsWith("MobileViT"));
    means = standardises ? channels(file, "image_mean") : new double[] {0, 0, 0};
    deviations = standardises ? channels(file, "image_std") : new double[] {1, 1, 1};
    isBlueFirst = file.flag("do_flip_channel_order", type.startsWith("MobileViT"));
  }

  private static Size size(Config file, String key) throws IOException {
    Optional<Integer> width;
    Optional<Integer> height;
    if (file.require(key, Object.class) instanceof Number) {
      width = file.count(key);
      height = width;
    } else {
      Config sides = file.section(key);
      sides.expect("longest_edge", "absent");
      Optional<Integer> shorter = sides.count("shortest_edge");
      width = shorter.isPresent() ? shorter : sides.count("width");
      height = shorter.isPresent() ? shorter : sides.count("height");
    }
    if (width.isEmpty() || height.isEmpty() || Math.max(width.get(), height.get()) > LONGEST_SIDE) {
      throw file.unsupported(key);
    }
    return new Size(width.get(), height.get());
  }

  private static double[] channels(Config file, String key) throws IOException {
    Object given = file.require(key, Object.class);
    List<?> values = given instanceof List<?> list ? list : List.of(given, given, given);
    if (values.size() != 3 || !values.stream().allMatch(Number.class::isInstance)) {
      throw file.unsupported(key);
    }
    return values.stream().mapToDouble(value -> ((Number) value).doubleValue()).toArray();
  }

  int width() {
    return cropped.width;
  }

  int height() {
    return cropped.height;
  }

  /** Three planes, each row by row. */
  float[] apply(Pixels picture) {
    long width = resized.width;
    long height = resized.height;
    if (keepsShape) {
      int shorter = Math.min(picture.width(), picture.height());
      width = width * picture.width() / shorter;
      height = height * picture.height() / shorter;
    }
    int[] rgb = filter.resize(picture, (int) width, (int) height, width(), height()).rgb();
    float[] planes = new float[3 * rgb.length];
    for (int channel = 0; channel < 3; channel++) {
      int start = (isBlueFirst ? 2 - channel : channel) * rgb.length;
      for (int i = 0; i < rgb.length; i++) {
        int level = (rgb[i] >> (16 - 8 * channel)) & 255;
        planes[start + i] = (float) ((level * scale - means[channel]) / deviations[channel]);
      }
    }
    return planes;
  }

  /** Model files keep the fingerprint, so what is added to it, and in which order, is fixed. */
  void addTo(Fingerprint print) {
    for (int number : List.of(resized.width, resized.height, width(), height())) {
      print.add("" + number);
    }
    print.add(filter.name()).add("" + keepsShape).add("" + isBlueFirst);
    for (double[] numbers : List.of(new double[] {scale}, means, deviations)) {
      Arrays.stream(numbers).mapToObj(Double::toHexString).forEach(print::add);
    }
  }
}
