package org.latens.io.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.Message;

/** Gathers features row by row: a whole file's, or one batch after another. */
public final class FeatureBuilder {
  private static final int BATCH_ROWS = 4096;
  private static final int BATCH_BYTES = 1 << 24;
  private static final int STRING_OVERHEAD = 96;

  private final Source source;
  private final Wanted wanted;
  private final boolean storedSparse;
  private final List<List<@Nullable String>> strings = new ArrayList<>();
  private final Map<String, String> shared = new HashMap<>();
  private final Map<String, Long> ids = new LinkedHashMap<>();
  private MatrixBuilder numbers = new MatrixBuilder();
  private long stringBytes;
  private long rowsBefore;

  public FeatureBuilder(Source source, Wanted wanted, boolean storedSparse) {
    this.source = source;
    this.wanted = wanted;
    this.storedSparse = storedSparse;
    for (int k = 0; k < wanted.categories().size() + wanted.texts().size(); k++) {
      strings.add(new ArrayList<>());
    }
  }

  public void number(int feature, double value) {
    numbers.add(feature, value);
  }

  /** Sets the row's value of one of the categories, or after them of the texts. Each needs one. */
  public void string(int feature, @Nullable String value) {
    String earlier = value == null ? null : shared.putIfAbsent(value, value);
    stringBytes += value == null || earlier != null ? 12 : STRING_OVERHEAD + value.length();
    strings.get(feature).add(earlier == null ? value : earlier);
  }

  /** Sets the row's id. {@code place} words a line's number for a message. */
  public void id(String id, String column, long line, LongFunction<String> place) {
    if (id.isEmpty()) {
      throw source.error(place.apply(line), Message.of("the id is empty; %s", idRemedy(column)));
    }
    Long earlier = ids.putIfAbsent(id, line);
    if (earlier != null) {
      throw source.error(
          place.apply(line),
          Message.of(
              "the id %s is also on %s; %s (for one line per rating, pass `annotatorColumn`)",
              Words.quote(id), place.apply(earlier), idRemedy(column)));
    }
    stringBytes += 2 * STRING_OVERHEAD + id.length();
  }

  /** Ends a row of a file that is read whole, of which that share has been read. */
  public void endRow(double share) {
    numbers.endRow();
    Budget.check(
        source, numbers.rows(), numbers.bytes() + stringBytes + 48L * numbers.rows(), share);
  }

  /** Ends a row of a stream, and passes the batch on if it is full. */
  public void endRow(Consumer<? super Features> action) {
    numbers.endRow();
    if (numbers.rows() == BATCH_ROWS || numbers.bytes() + stringBytes > BATCH_BYTES) {
      action.accept(build());
    }
  }

  /** Passes on the last batch of a stream. */
  public void finish(Consumer<? super Features> action) {
    if (numbers.rows() > 0 || rowsBefore == 0) {
      action.accept(build());
    }
  }

  /** The rows since the last call. */
  public Features build() {
    if (numbers.rows() == 0) {
      throw source.error("there are no rows of data");
    }
    Features features =
        Features.of(wanted.numeric(), numbers.build(wanted.numeric().size(), 0, storedSparse))
            .withCategories(columns(wanted.categories(), 0))
            .withTexts(columns(wanted.texts(), wanted.categories().size()));
    features =
        ids.isEmpty()
            ? features.withRowNumbersFrom(rowsBefore + 1)
            : features.withIds(List.copyOf(ids.keySet()));
    rowsBefore += features.rows();
    numbers = new MatrixBuilder();
    strings.forEach(List::clear);
    shared.clear();
    ids.clear();
    stringBytes = 0;
    return features;
  }

  private static Message idRemedy(String column) {
    return Message.of(
        "name another column with `idColumn`, or number the rows with `excluded` %s",
        Words.quote(column));
  }

  private List<Column.Text> columns(List<String> names, int offset) {
    List<Column.Text> columns = new ArrayList<>();
    for (String name : names) {
      columns.add(Column.text(name, strings.get(offset + columns.size()).toArray(String[]::new)));
    }
    return columns;
  }
}
