package org.latens.labels.study;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;
import org.latens.core.internal.Rng;

/**
 * A way to add false tags to true ones. It never removes a tag. Immutable.
 *
 * <p>Each has a text form, which {@link #parse} reads and {@link #toString} writes: {@code none},
 * {@code gamma:100}, {@code extra:2}, {@code flip:0.1}, {@code flip:0.1/0.3/0}, {@code
 * features:0.1} or {@code labels:0.1}.
 */
public final class Noise {
  private static final List<String> KINDS =
      List.of("none", "gamma", "extra", "flip", "features", "labels");

  /** Gives each row's false labels, drawn with that row's generator. */
  private interface Draw {
    IntStream falseLabels(int row, int[] absent, Rng rng);
  }

  private final String kind;
  private final double[] levels;

  private Noise(String kind, double... levels) {
    this.kind = kind;
    this.levels = levels;
  }

  /** Adds nothing. */
  public static Noise none() {
    return new Noise("none");
  }

  /** The PARD study's: a row with m true labels gets m * percent / 100 false ones, on average. */
  public static Noise gamma(double percent) {
    return new Noise("gamma", Arguments.nonNegative("gamma", percent));
  }

  /** Every row gets this many false labels, or as many as it lacks. */
  public static Noise extra(int count) {
    return new Noise("extra", Arguments.atLeast("the number of extra labels", count, 0));
  }

  /** Each absent label is added independently: at one rate for all, or at one rate per label. */
  public static Noise flip(double... rates) {
    Arguments.atLeast("the number of flip rates", rates.length, 1);
    return new Noise("flip", Arrays.stream(rates).map(Noise::checkedRate).toArray());
  }

  /** Adds each absent label at this mean rate, most often to rows that resemble its true rows. */
  public static Noise featureDependent(double rate) {
    return new Noise("features", checkedRate(rate));
  }

  /** Adds each absent label at this mean rate, most often beside certain other true labels. */
  public static Noise labelDependent(double rate) {
    return new Noise("labels", checkedRate(rate));
  }

  /** Reads a text form, such as {@code gamma:100}. */
  public static Noise parse(String text) {
    String[] parts = text.strip().split(":", 2);
    String kind = KINDS.get(Names.require("kind of noise", parts[0], KINDS));
    try {
      String level = parts.length == 2 ? parts[1].strip() : "";
      return switch (kind) {
        case "gamma" -> gamma(Double.parseDouble(level));
        case "extra" -> extra(Integer.parseInt(level));
        case "flip" ->
            flip(Arrays.stream(level.split("/", -1)).mapToDouble(Double::parseDouble).toArray());
        case "features" -> featureDependent(Double.parseDouble(level));
        case "labels" -> labelDependent(Double.parseDouble(level));
        default -> {
          if (!level.isEmpty()) {
            throw new InputException("noise \"" + text + "\" takes no level; write none");
          }
          yield none();
        }
      };
    } catch (NumberFormatException e) {
      throw new InputException(
          "noise \"%s\" has no usable level; write gamma:100, extra:2, flip:0.1, features:0.1 or labels:0.1"
              .formatted(text),
          e);
    }
  }

  /** The text form's first word, such as "gamma". */
  public String kind() {
    return kind;
  }

  /** The text form's number, or the mean of several: 0 for none. */
  public double level() {
    return Arrays.stream(levels).average().orElse(0);
  }

  /** The true labels with false ones added. */
  public LabelSets apply(Features features, LabelSets truth, long seed) {
    Arguments.sameCount("rows of labels", truth.rows(), features.rows());
    Draw draw = draw(features, truth, seed);
    int[][] sets = new int[truth.rows()][];
    Arrays.setAll(
        sets,
        row -> {
          int[] absent =
              IntStream.range(0, truth.labels()).filter(k -> !truth.contains(row, k)).toArray();
          IntStream added = draw.falseLabels(row, absent, Rng.of(seed, "noise", row));
          return IntStream.concat(Arrays.stream(truth.row(row)), added).toArray();
        });
    return LabelSets.ofIndices(truth.names(), sets);
  }

  private Draw draw(Features features, LabelSets truth, long seed) {
    return switch (kind) {
      case "gamma" ->
          (row, absent, rng) ->
              choose(absent, truth.size(row) * levels[0] / 100 + rng.nextDouble(), rng);
      case "extra" -> (row, absent, rng) -> choose(absent, levels[0], rng);
      case "flip" -> {
        if (levels.length > 1) {
          Arguments.sameCount("flip rates, one per label", levels.length, truth.labels());
        }
        yield independently((row, label) -> levels[levels.length == 1 ? 0 : label]);
      }
      case "features" -> independently(FalseRates.byResemblance(features, truth, levels[0]));
      case "labels" -> independently(FalseRates.byOtherLabels(truth, levels[0], seed));
      default -> (row, absent, rng) -> IntStream.empty();
    };
  }

  private static Draw independently(FalseRates rates) {
    return (row, absent, rng) ->
        Arrays.stream(absent).filter(label -> rng.nextDouble() < rates.get(row, label));
  }

  /** Draws floor(count) labels evenly, or all if there are fewer. */
  private static IntStream choose(int[] absent, double count, Rng rng) {
    rng.shuffle(absent);
    return Arrays.stream(absent).limit((long) count);
  }

  private static double checkedRate(double rate) {
    return Arguments.between("the rate of false tags", rate, 0, 1);
  }

  @Override
  public String toString() {
    return levels.length == 0
        ? kind
        : Arrays.stream(levels)
            .mapToObj(level -> BigDecimal.valueOf(level).stripTrailingZeros().toPlainString())
            .collect(Collectors.joining("/", kind + ":", ""));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Noise that && toString().equals(that.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }
}
