package org.latens.labels;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Choices;
import org.latens.core.internal.Rng;
import org.latens.labels.internal.job.Findings;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.store.ModelFile;
import org.latens.labels.internal.store.Part;

/**
 * What the features and tags say of each tag before any check, and the tagger that was trained on
 * the way. It is the costly part of cleaning: {@link Cleaner#score} makes it, and {@link
 * Cleaner#judge} can use it any number of times. Immutable.
 */
public final class Evidence {
  private static final String KIND = "evidence";

  /** In a saved notice, it stands on both sides of a setting's name. Unicode reserves it. */
  private static final String MARK = "\uFFFF";

  /**
   * What it was made from, as digests. They are empty where that is not known.
   *
   * @param tagger of the further inputs of its tagger, and of that tagger itself
   * @param taggerNotices how many of the last notices come from the tagger's own training
   */
  record Origin(String scores, String tagger, int taggerNotices) {}

  final TaggedData data;
  final Findings findings;
  final @Nullable Tagger tagger;
  final List<Notice> notices;
  final Origin origin;
  private @Nullable Duplicates duplicates;

  Evidence(
      TaggedData data,
      Findings findings,
      @Nullable Tagger tagger,
      List<Notice> notices,
      Origin origin) {
    this.data = data;
    this.findings = findings;
    this.tagger = tagger;
    this.notices = List.copyOf(notices);
    this.origin = origin;
  }

  /**
   * Reads what {@link #save} wrote for the same data, and leaves the stream open just after it.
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
    Origin origin =
        part.has("origin")
            ? new Origin(
                part.texts("origin").get(0),
                part.texts("origin").get(1),
                part.has("tagger_notices") ? part.integer("tagger_notices") : 0)
            : new Origin("", "", 0);
    return Optional.of(
        new Evidence(data, Findings.read(part, data.candidates()), tagger, notices(part), origin));
  }

  /** A notice whose level was not saved counts as a warning. */
  private static List<Notice> notices(Part part) {
    List<String> texts = part.texts("notices");
    List<String> levels = part.has("notice_levels") ? part.texts("notice_levels") : List.of();
    List<String> topics = part.has("notice_topics") ? part.texts("notice_topics") : List.of();
    List<Notice> notices = new ArrayList<>();
    for (int k = 0; k < texts.size(); k++) {
      Notice.Level level =
          Choices.named(Notice.Level.class, k < levels.size() ? levels.get(k) : "warning");
      notices.add(new Notice(level, k < topics.size() ? topics.get(k) : "", message(texts.get(k))));
    }
    return notices;
  }

  private static Message message(String marked) {
    String[] parts = marked.split(MARK, -1);
    Message message = Message.plain(parts[0]);
    for (int k = 1; k < parts.length; k++) {
      Message next = k % 2 == 1 ? Message.setting(parts[k]) : Message.plain(parts[k]);
      message = Message.of("%s%s", message, next);
    }
    return message;
  }

  private static String marked(Notice notice) {
    return notice.message().replace(MARK, "").spelt(setting -> MARK + setting + MARK);
  }

  /** The notices that hold for as long as the scores do, whatever tagger follows them. */
  Stream<Notice> noticesOfScores() {
    return notices.stream().limit(Math.max(0, notices.size() - origin.taggerNotices()));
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
        findings
            .addTo(Part.of(KIND, 1).with("tags_digest", digest(data)))
            .withTexts("origin", List.of(origin.scores(), origin.tagger()))
            .with("tagger_notices", origin.taggerNotices())
            .withTexts("notices", notices.stream().map(Evidence::marked).toList())
            .withTexts("notice_topics", notices.stream().map(Notice::topic).toList())
            .withTexts(
                "notice_levels", notices.stream().map(notice -> notice.level().name()).toList());
    ModelFile.write(tagger == null ? part : part.with("model", tagger.model().toPart()), out);
  }

  /** All that judging needs, and all that a later cleaning needs to train another tagger. */
  public Evidence withoutTagger() {
    return new Evidence(data, findings, null, notices, origin);
  }

  /** With the tagger that was trained beside it, and kept apart. */
  public Evidence withTagger(Tagger trained) {
    return new Evidence(data, findings, trained, notices, origin);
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
