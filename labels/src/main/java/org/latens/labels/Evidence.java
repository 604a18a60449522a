package org.latens.labels;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Choices;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.explain.Outliers;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.noise.Scored;
import org.latens.labels.internal.store.ModelFile;
import org.latens.labels.internal.store.Part;

/**
 * What the features and tags say of each tag before any check, and the tagger that was trained on
 * the way. It is the costly part of cleaning: {@link Cleaner#score} makes it, and {@link
 * Cleaner#judge} can use it any number of times. Immutable.
 */
public final class Evidence {
  private static final String KIND = "evidence";

  final TaggedData data;
  final Scored scored;

  /** By row, a few numbers that are close for rows with like features; there may be none. */
  final FloatBlock places;

  final Outliers outliers;
  final @Nullable Tagger tagger;
  final List<Notice> notices;
  private @Nullable Duplicates duplicates;

  Evidence(
      TaggedData data,
      Scored scored,
      FloatBlock places,
      Outliers outliers,
      @Nullable Tagger tagger,
      List<Notice> notices) {
    this.data = data;
    this.scored = scored;
    this.places = places;
    this.outliers = outliers;
    this.tagger = tagger;
    this.notices = List.copyOf(notices);
  }

  /**
   * Reads what {@link #save} wrote for the same data, and leaves the stream open just after it. It
   * keeps only the texts and levels of the notices.
   *
   * @throws InputException if it is damaged, or was made for other ids, labels or tags
   */
  public static Evidence load(InputStream in, TaggedData data) throws IOException {
    return ModelFile.read(in, "the stream", part -> read(part, data))
        .orElseThrow(
            () -> new InputException("this evidence is for other rows or tags; score again"));
  }

  private static Optional<Evidence> read(Part part, TaggedData data) {
    part.require(KIND, 1);
    if (!part.text("tags_digest").equals(digest(data))) {
      return Optional.empty();
    }
    Tagger tagger = part.has("model") ? new Tagger(Model.read(part.part("model"))) : null;
    Scored scored = Scored.read(part.part("scored"), data.candidates());
    FloatBlock places =
        part.has("places") ? part.block("places") : FloatBlock.zeros(data.rows(), 0);
    Outliers outliers = part.has("outliers") ? Outliers.read(part.part("outliers")) : Outliers.NONE;
    return Optional.of(new Evidence(data, scored, places, outliers, tagger, notices(part)));
  }

  /** A notice whose level was not saved counts as a warning. */
  private static List<Notice> notices(Part part) {
    List<String> texts = part.texts("notices");
    List<String> levels = part.has("notice_levels") ? part.texts("notice_levels") : List.of();
    List<Notice> notices = new ArrayList<>();
    for (int k = 0; k < texts.size(); k++) {
      Notice.Level level =
          Choices.named(Notice.Level.class, k < levels.size() ? levels.get(k) : "warning");
      notices.add(new Notice(level, "", Message.plain(texts.get(k))));
    }
    return notices;
  }

  /** Found once, however often this evidence is judged. */
  synchronized Duplicates duplicates(Run run) {
    if (duplicates == null) {
      duplicates = Duplicates.of(data, run);
    }
    return duplicates;
  }

  /** Writes all but the data to a stream, and leaves the stream open. */
  public void save(OutputStream out) throws IOException {
    Part part =
        Part.of(KIND, 1)
            .with("tags_digest", digest(data))
            .with("scored", scored.toPart())
            .with("places", places)
            .with("outliers", outliers.toPart())
            .withTexts("notices", notices.stream().map(Notice::toString).toList())
            .withTexts(
                "notice_levels", notices.stream().map(notice -> notice.level().name()).toList());
    ModelFile.write(tagger == null ? part : part.with("model", tagger.model().toPart()), out);
  }

  /** All that judging needs. The tagger can be many times as large. */
  public Evidence withoutTagger() {
    return new Evidence(data, scored, places, outliers, null, notices);
  }

  /** With the tagger that was trained beside it, and kept apart. */
  public Evidence withTagger(Tagger trained) {
    return new Evidence(data, scored, places, outliers, trained, notices);
  }

  /** The rows and tags that were scored. */
  public TaggedData data() {
    return data;
  }

  private static String digest(TaggedData data) {
    long digest = Rng.derive(data.rows(), String.join("\n", data.candidates().names()));
    for (int row = 0; row < data.rows(); row++) {
      long[] tags = Arrays.stream(data.candidates().row(row)).asLongStream().toArray();
      digest = Rng.derive(digest, data.features().ids().get(row), tags);
    }
    return Long.toHexString(digest);
  }
}
