package org.latens.labels.internal.cluster;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.labels.internal.data.Groups;
import org.latens.labels.internal.features.Copies;

/** Joins nearly equal rows into groups, by their {@link RowPrint#content}. */
public final class NearCopies implements Serializable {
  private static final long serialVersionUID = 1;

  private final long[] contents;
  private final long[] groups;

  /** From pairs of contents, in a fixed order, in a table of so many rows. */
  public NearCopies(List<long[]> pairs, long rows) {
    contents = pairs.stream().flatMapToLong(Arrays::stream).sorted().distinct().toArray();
    List<int[]> places =
        pairs.stream().map(pair -> new int[] {place(pair[0]), place(pair[1])}).toList();
    Groups joined = Copies.ofPairs(contents.length, places, rows);
    long[] names =
        IntStream.range(0, joined.count()).mapToLong(k -> contents[joined.members(k)[0]]).toArray();
    groups = IntStream.range(0, contents.length).mapToLong(k -> names[joined.of(k)]).toArray();
  }

  long groupOf(long content) {
    int place = place(content);
    return place < 0 ? content : groups[place];
  }

  private int place(long content) {
    return Arrays.binarySearch(contents, content);
  }
}
