package org.latens.io.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.Notice;
import org.latens.core.internal.Names;

/** Matches a model's features to those of a file that gives them no names. */
public final class Positions {
  private Positions() {}

  /** 0 or 1 if the names are f0, f1, ... or f1, f2, ...; otherwise -1. */
  public static int base(List<String> names) {
    int first = !names.isEmpty() && names.get(0).equals("f0") ? 0 : 1;
    if (names instanceof Names.Numbered && !names.isEmpty()) {
      return names.get(0).equals("f" + first) ? first : -1;
    }
    boolean numbered =
        IntStream.range(0, names.size()).allMatch(k -> names.get(k).equals("f" + (first + k)));
    return numbered ? first : -1;
  }

  /** Whether the names are numbered but some are gone, as when some are excluded. */
  public static boolean hasGaps(List<String> names) {
    return base(names) < 0 && names.stream().allMatch(name -> name.matches("f\\d{1,9}"));
  }

  /** Checks that the model takes numbers alone. */
  public static void requireNumeric(Source source, Wanted wanted) {
    if (!wanted.categories().isEmpty() || !wanted.texts().isEmpty()) {
      throw source.error(
          "the model needs the categories or texts %s, which this format cannot hold; give it a table"
              .formatted(
                  Words.quote(wanted.all().subList(wanted.numeric().size(), wanted.all().size()))));
    }
  }

  /** Checks that the file has as many features as the model. */
  public static void require(Source source, List<String> model, int count) {
    if (model.size() != count) {
      throw source.error(
          "the model takes %s, but the file has %s; give it the features that it was trained on"
              .formatted(Words.count(model.size(), "feature"), count));
    }
    if (base(model) < 0) {
      source.notice(
          Notice.choice(
              "the file does not name its features, so they are taken in the model's order: %s",
              Words.quote(model)));
    }
  }
}
