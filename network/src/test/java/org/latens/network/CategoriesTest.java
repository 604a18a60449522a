package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;
import static org.latens.network.Fits.pairs;
import static org.latens.network.Fits.values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.Column;
import org.latens.core.Table;
import org.latens.core.internal.Rng;

/** Edges of categorical variables where a linear model misleads. */
class CategoriesTest {
  @Test
  void childrenOfInteractingParentsAreNotJoined() {
    Rng rng = Rng.of(1, "parents");
    int[] a = IntStream.range(0, 3000).map(row -> rng.nextInt(3)).toArray();
    int[] b = IntStream.range(0, 3000).map(row -> rng.nextInt(3)).toArray();
    List<Column> columns = new ArrayList<>(List.of(category("a", a), category("b", b)));
    for (String child : List.of("c", "d", "e")) {
      int[] values = new int[a.length];
      Arrays.setAll(
          values, row -> rng.nextDouble() < 0.1 ? rng.nextInt(3) : Math.min(a[row], b[row]));
      columns.add(category(child, values));
    }
    List<String> pairs = pairs(DEFAULTS.fit(Table.of(columns), RUN));
    assertThat(pairs)
        .contains("a-c", "a-d", "a-e", "b-c", "b-d", "b-e")
        .doesNotContain("c-d", "c-e", "d-e");
  }

  @Test
  void rareLevelsThatMeetOnceAreNoEdge() {
    Rng rng = Rng.of(1, "rare");
    List<Column> columns = new ArrayList<>();
    for (int j = 0; j < 6; j++) {
      int[] values = IntStream.range(0, 500).map(row -> rng.nextInt(3)).toArray();
      values[j / 2] = 3;
      columns.add(category("v" + j, values));
    }
    assertThat(DEFAULTS.fit(Table.of(columns), RUN).edges()).isEmpty();
  }

  private static Column category(String name, int[] values) {
    return Column.text(name, Arrays.stream(values).mapToObj(v -> "s" + v).toArray(String[]::new));
  }
}
