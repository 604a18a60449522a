package org.latens.labels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.TaggedData;
import org.latens.core.internal.Names;
import org.latens.labels.internal.votes.Votes;

/**
 * The tags that several annotators gave, by row id. A label that an annotator left out of a row
 * that they rated is a vote against it; with one class to a row, a rating without a label is a skip
 * and no vote. Immutable.
 *
 * <pre>{@code
 * Ratings ratings =
 *     Ratings.builder().add("i3", "ann", List.of("sea")).add("i3", "bo", List.of()).build();
 * }</pre>
 */
public final class Ratings {
  private static final Ratings NONE = new Ratings(Map.of(), List.of());

  /** By id, and then by annotator. */
  private final Map<String, Map<String, Set<String>>> byId;

  private final List<String> annotators;

  private Ratings(Map<String, Map<String, Set<String>>> byId, List<String> annotators) {
    this.byId = byId;
    this.annotators = annotators;
  }

  /** No ratings: each row has one set of tags, from nobody in particular. */
  public static Ratings none() {
    return NONE;
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Empty if there are no ratings. A row's tags must be all that its ratings gave. */
  Optional<Votes> locate(TaggedData data) {
    if (byId.isEmpty()) {
      return Optional.empty();
    }
    LabelSets given = data.candidates();
    Map<String, Integer> labels = Names.positions(given.names());
    Map<String, Integer> people = Names.positions(annotators);
    List<List<Votes.Rating>> byRow = new ArrayList<>();
    for (String id : data.features().ids()) {
      List<Votes.Rating> ratings = new ArrayList<>();
      Set<Integer> named = new TreeSet<>();
      byId.getOrDefault(id, Map.of())
          .forEach(
              (annotator, tags) -> {
                // Labels that the data lacks were left out on purpose, as the rarest may be.
                List<Integer> known =
                    tags.stream().map(labels::get).filter(Objects::nonNull).toList();
                named.addAll(known);
                int[] sorted = known.stream().mapToInt(Integer::intValue).sorted().toArray();
                ratings.add(new Votes.Rating(people.getOrDefault(annotator, -1), sorted));
              });
      if (!Arrays.equals(
          named.stream().mapToInt(Integer::intValue).toArray(), given.row(byRow.size()))) {
        throw new InputException(
            "the tags of row \""
                + id
                + "\" must be those that any of its ratings gave, but differ");
      }
      byRow.add(ratings);
    }
    return Optional.of(new Votes(annotators, byRow));
  }

  /** Collects ratings one at a time. */
  public static final class Builder {
    private final Map<String, Map<String, Set<String>>> byId = new HashMap<>();
    private final Set<String> annotators = new LinkedHashSet<>();

    private Builder() {}

    /** Adds all the tags that one annotator gave one row. A second such rating is an error. */
    public Builder add(String id, String annotator, Collection<String> tags) {
      annotators.add(annotator);
      Map<String, Set<String>> row = byId.computeIfAbsent(id, unused -> new TreeMap<>());
      if (row.putIfAbsent(annotator, Set.copyOf(tags)) != null) {
        throw new InputException(
            "annotator \"%s\" rated row \"%s\" twice; keep one rating".formatted(annotator, id));
      }
      return this;
    }

    public Ratings build() {
      Map<String, Map<String, Set<String>>> copy = new HashMap<>();
      byId.forEach((id, row) -> copy.put(id, new TreeMap<>(row)));
      return new Ratings(copy, List.copyOf(annotators));
    }
  }
}
