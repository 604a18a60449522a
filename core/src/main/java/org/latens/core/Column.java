package org.latens.core;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable named column of numbers or of texts. */
public sealed interface Column {
  /** Copies numbers; NaN means missing. */
  static Numeric numeric(String name, double[] values) {
    return new Numeric(name, values.clone());
  }

  /** Copies categories or free texts; null means missing. */
  static Text text(String name, @Nullable String[] values) {
    String[] levels =
        Arrays.stream(values).filter(Objects::nonNull).distinct().sorted().toArray(String[]::new);
    int[] codes = new int[values.length];
    for (int row = 0; row < codes.length; row++) {
      String value = values[row];
      codes[row] = value == null ? -1 : Arrays.binarySearch(levels, value);
    }
    return new Text(name, List.of(levels), codes, List.of());
  }

  String name();

  int rows();

  boolean isMissing(int row);

  /** The given rows, in the given order. */
  Column selectRows(int[] rows);

  /** A column of numbers. */
  final class Numeric implements Column {
    private final String name;
    private final double[] values;

    private Numeric(String name, double[] values) {
      this.name = name;
      this.values = values;
    }

    /** The value, or NaN if it is missing. */
    public double get(int row) {
      return values[row];
    }

    public double[] toArray() {
      return values.clone();
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public int rows() {
      return values.length;
    }

    @Override
    public boolean isMissing(int row) {
      return Double.isNaN(values[row]);
    }

    @Override
    public Numeric selectRows(int[] rows) {
      return new Numeric(name, Arrays.stream(rows).mapToDouble(row -> values[row]).toArray());
    }
  }

  /** A column of categories or free texts. */
  final class Text implements Column {
    private final String name;
    private final List<String> levels;
    private final int[] codes;
    private final List<String> order;

    private Text(String name, List<String> levels, int[] codes, List<String> order) {
      this.name = name;
      this.levels = levels;
      this.codes = codes;
      this.order = order;
    }

    /** The same values as ordered categories. The order goes from low to high. */
    public Text withOrder(List<String> order) {
      return new Text(name, levels, codes, List.copyOf(order));
    }

    /** Empty unless the categories are ordered. */
    public List<String> order() {
      return order;
    }

    /** The value, or null if it is missing. */
    public @Nullable String get(int row) {
      return codes[row] < 0 ? null : levels.get(codes[row]);
    }

    /** The distinct values, sorted. */
    public List<String> levels() {
      return levels;
    }

    /** The value's position in {@link #levels()}, or -1 if it is missing. */
    public int code(int row) {
      return codes[row];
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public int rows() {
      return codes.length;
    }

    @Override
    public boolean isMissing(int row) {
      return codes[row] < 0;
    }

    @Override
    public Text selectRows(int[] rows) {
      // Levels are found afresh, so that a subset says nothing about the rows left out.
      return text(name, Arrays.stream(rows).mapToObj(this::get).toArray(String[]::new))
          .withOrder(order);
    }
  }
}
