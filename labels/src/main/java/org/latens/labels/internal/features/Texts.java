package org.latens.labels.internal.features;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.Column;
import org.latens.core.Run;
import org.latens.core.internal.Arguments;
import org.latens.labels.internal.store.Part;

/**
 * The free texts as columns: each one's words, then each one's spelling, then its sentence vector.
 */
record Texts(List<Vocabulary> words, List<Vocabulary> spellings, Optional<Sentences> sentences) {
  /** Spelling triples the size of the rows, and adds little where there is this much text. */
  private static final double MOST_CHARACTERS_TO_SPELL = 3e7;

  Texts {
    if (!spellings.isEmpty()) {
      Arguments.sameCount("spelt texts", spellings.size(), words.size());
    }
  }

  /** The labels' spelling is kept, so that their names can be found in new texts too. */
  static Texts fit(List<Column.Text> columns, List<String> labels, BitSet witnesses) {
    double characters = 0;
    for (Column.Text column : columns) {
      for (int row = 0; row < column.rows(); row++) {
        characters += Objects.requireNonNullElse(column.get(row), "").length();
      }
    }
    List<Column.Text> spelt = characters <= MOST_CHARACTERS_TO_SPELL ? columns : List.of();
    Set<String> inNames =
        spelt.isEmpty() ? Set.of() : new HashSet<>(Terms.SPELLING.of(String.join(" ", labels)));
    return new Texts(
        columns.stream()
            .map(column -> Vocabulary.fit(Terms.WORDS, column, Set.of(), witnesses))
            .toList(),
        spelt.stream()
            .map(column -> Vocabulary.fit(Terms.SPELLING, column, inNames, witnesses))
            .toList(),
        Optional.empty());
  }

  static Texts read(Part encoder) {
    List<Part> spelt = encoder.has("spellings") ? encoder.parts("spellings") : List.of();
    return new Texts(
        encoder.parts("texts").stream().map(part -> Vocabulary.read(Terms.WORDS, part)).toList(),
        spelt.stream().map(part -> Vocabulary.read(Terms.SPELLING, part)).toList(),
        encoder.has("sentences")
            ? Optional.of(Sentences.read(encoder.part("sentences")))
            : Optional.empty());
  }

  Part addTo(Part encoder) {
    Part part =
        encoder
            .withParts("texts", words.stream().map(Vocabulary::toPart).toList())
            .withParts("spellings", spellings.stream().map(Vocabulary::toPart).toList());
    return sentences.map(used -> part.with("sentences", used.toPart())).orElse(part);
  }

  /** How many runs of columns there are. In a row, each has length 1 at most. */
  int blocks() {
    return words.size() + spellings.size() + (sentences.isPresent() ? words.size() : 0);
  }

  /** Where each block begins, and then where the last one ends. */
  int[] starts(int firstColumn) {
    IntStream widths =
        IntStream.concat(
            Stream.concat(words.stream(), spellings.stream()).mapToInt(Vocabulary::columns),
            sentences.stream()
                .flatMapToInt(used -> words.stream().mapToInt(text -> used.columns())));
    int[] starts = IntStream.concat(IntStream.of(firstColumn), widths).toArray();
    Arrays.parallelPrefix(starts, Integer::sum);
    return starts;
  }

  /** What writes each row's entries for these columns, which are in the model's order. */
  ObjIntConsumer<RowBuffer> writer(List<Column.Text> columns, int firstColumn, Run run) {
    int[] starts = starts(firstColumn);
    List<Vocabulary> vocabularies = Stream.concat(words.stream(), spellings.stream()).toList();
    List<List<float[]>> vectors =
        sentences.stream()
            .flatMap(used -> columns.stream().map(column -> used.embed(column.levels(), run)))
            .toList();
    return (out, row) -> {
      int block = 0;
      for (Vocabulary vocabulary : vocabularies) {
        vocabulary.encode(columns.get(block % columns.size()).get(row), starts[block++], out);
      }
      for (int text = 0; text < vectors.size(); text++, block++) {
        int code = columns.get(text).code(row);
        float[] vector = code < 0 ? new float[0] : vectors.get(text).get(code);
        for (int i = 0; i < vector.length; i++) {
          out.add(starts[block] + i, vector[i]);
        }
      }
    };
  }
}
