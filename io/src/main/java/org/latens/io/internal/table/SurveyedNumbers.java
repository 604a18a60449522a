package org.latens.io.internal.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.latens.core.Column;
import org.latens.core.Table;
import org.latens.core.internal.Holding;
import org.latens.io.internal.sheet.Sheet;
import org.latens.io.internal.typing.Field;
import org.latens.io.internal.typing.Profile;
import org.latens.io.internal.typing.Survey;

/** Keeps the plain numbers that a {@link Survey} sees, so that a table of them is read once. */
final class SurveyedNumbers {
  private static final int CHUNK_CELLS = 1 << 18;
  private static final double[] GONE = {};

  private final List<Integer> columns;
  private final Holding holding;
  private final int chunkRows;

  /** For each stretch of rows, an array for each column. */
  private final List<double[][]> chunks = new ArrayList<>();

  private final boolean[] spelt;
  private LongStream.Builder lines = LongStream.builder();
  private double[][] chunk = {};
  private int rows;
  private boolean full;

  SurveyedNumbers(List<Integer> columns, Holding holding) {
    this.columns = columns;
    this.holding = holding;
    chunkRows = Math.max(64, CHUNK_CELLS / Math.max(1, columns.size()));
    spelt = new boolean[columns.size()];
  }

  /** Takes what {@link Profile#add} returned for each column. */
  void add(long line, double[] values) {
    int place = rows % chunkRows;
    if (full || (place == 0 && !startChunk())) {
      return;
    }
    for (int k = 0; k < values.length; k++) {
      chunk[k][place] = values[k];
      spelt[k] |= values[k] == Profile.SPELT;
    }
    lines.add(line);
    rows++;
  }

  /** Empty if the fields need a second reading. Either way the numbers are let go. */
  Optional<Table> take(List<Field> fields, Sheet.Origin origin) {
    Optional<Table> table = Optional.empty();
    if (!full && fields.stream().allMatch(this::isPlain)) {
      double[] scratch = new double[rows];
      List<Column> joined = fields.stream().map(field -> join(field, scratch)).toList();
      table = Optional.of(Table.of(joined).withPlaces(origin.places(lines.build().toArray())));
    }
    clear();
    return table;
  }

  private boolean startChunk() {
    if (holding.holds((long) rows + chunkRows, columns.size())
        && rows < Integer.MAX_VALUE - chunkRows) {
      chunk = new double[columns.size()][chunkRows];
      chunks.add(chunk);
    } else {
      clear();
    }
    return !full;
  }

  private void clear() {
    full = true;
    chunks.clear();
    chunk = new double[0][];
    lines = LongStream.builder();
  }

  private int place(Field field) {
    return Collections.binarySearch(columns, field.column());
  }

  private boolean isPlain(Field field) {
    return field.kind() == Field.Kind.NUMBER && field.mark() == '.' && !spelt[place(field)];
  }

  private Column join(Field field, double[] values) {
    int k = place(field);
    for (int number = 0; number < chunks.size(); number++) {
      int from = number * chunkRows;
      System.arraycopy(chunks.get(number)[k], 0, values, from, Math.min(chunkRows, rows - from));
      chunks.get(number)[k] = GONE;
    }
    return Column.numeric(field.name(), values);
  }
}
