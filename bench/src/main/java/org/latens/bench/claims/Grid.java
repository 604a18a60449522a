package org.latens.bench.claims;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Trials on generated data: plain, with each trait alone, and with each pair of traits. */
public final class Grid {
  /**
   * A change to the recipe for a data set.
   *
   * @param slot traits with the same slot exclude each other
   */
  public record Trait<R>(String name, String slot, Consumer<R> change) {
    public Trait(String name, Consumer<R> change) {
      this(name, name, change);
    }
  }

  private Grid() {}

  public static <R> List<Trial> of(
      String job,
      Supplier<R> plain,
      List<Trait<R>> traits,
      BiFunction<R, Workshop, List<Finding>> measure) {
    List<List<Trait<R>>> cells = new ArrayList<>();
    cells.add(List.of());
    traits.forEach(trait -> cells.add(List.of(trait)));
    for (int first = 0; first < traits.size(); first++) {
      for (Trait<R> second : traits.subList(first + 1, traits.size())) {
        if (!traits.get(first).slot().equals(second.slot())) {
          cells.add(List.of(traits.get(first), second));
        }
      }
    }
    List<Trial> trials = new ArrayList<>();
    for (List<Trait<R>> cell : cells) {
      R recipe = plain.get();
      cell.forEach(trait -> trait.change().accept(recipe));
      trials.add(
          new Trial(
              job,
              cell.isEmpty()
                  ? "plain"
                  : String.join(" + ", cell.stream().map(Trait::name).toList()),
              cell.size() == 2 ? Trial.Group.PAIRS : Trial.Group.GENERATED,
              workshop -> measure.apply(recipe, workshop)));
    }
    return trials;
  }
}
