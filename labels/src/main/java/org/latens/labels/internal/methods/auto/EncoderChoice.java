package org.latens.labels.internal.methods.auto;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Rng;
import org.latens.labels.internal.data.Groups;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.features.Encoder;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.features.Scaler;
import org.latens.labels.internal.features.Sentences;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.text.SentenceEncoder;

/** Decides whether the texts also get sentence vectors, and says so. */
public final class EncoderChoice {
  /** The share of the held-out loss that the vectors must save to repay their cost. */
  private static final double LEAST_GAIN = 0.005;

  /** The saving must also be this far beyond what chance gives between rows. */
  private static final double STANDARD_ERRORS = 2;

  /** The work allowed, in tokens: a few minutes of one core. No clock is read, so seeds hold. */
  private static final double MOST_TOKENS = 3e6;

  private static final int TOKENS_TO_START_A_TEXT = 20;
  private static final int MOST_TOKENS_OF_A_TEXT = 128;
  private static final double CHARACTERS_PER_TOKEN = 4;

  private EncoderChoice() {}

  /** The plain encoder, or the same with sentence vectors. The {@code labelled} rows decide. */
  public static Encoder apply(
      Encoder plain, TaggedData data, int[] labelled, Groups groups, Settings settings, Run run) {
    if (data.features().texts().isEmpty()) {
      if (settings.encoder().isPresent()) {
        run.monitor().notice(Notice.warning("there is no text column, so `encoder` is not used"));
      }
      return plain;
    }
    if (!settings.choosesEncoder()) {
      return settings.encoder().map(Sentences::of).map(plain::withSentences).orElse(plain);
    }
    if (tokens(data.features()) > MOST_TOKENS) {
      run.monitor()
          .notice(
              Notice.choice(
                  "the sentence encoder is not used, since it would take long on this much text;"
                      + " set `encoder` to bundled to use it anyway"));
      return plain;
    }
    Sentences sentences;
    try {
      sentences = Sentences.of(SentenceEncoder.bundled());
    } catch (InputException e) {
      run.monitor()
          .notice(
              Notice.warning(
                  "texts are learnt from their words and spelling alone, since %s",
                  Message.from(e)));
      return plain;
    }
    Encoder richer = plain.withSentences(sentences);
    int[] sample =
        Arrays.stream(
                groups
                    .select(labelled)
                    .splittable()
                    .sample(Pilot.ROWS, Rng.of(run.seed(), "encoder")))
            .map(place -> labelled[place])
            .toArray();
    TaggedData few = data.selectRows(sample);
    Groups ofFew = groups.select(sample).splittable();
    KernelChoice without = pilot(plain, few, ofFew, run);
    KernelChoice with = pilot(richer, few, ofFew, run);
    double saved = without.loss() - with.loss();
    double gain = without.loss() > 0 ? saved / without.loss() : 0;
    double variance =
        IntStream.range(0, sample.length)
            .mapToDouble(
                row -> without.rowLosses()[row] - with.rowLosses()[row] - saved / sample.length)
            .map(deviation -> deviation * deviation)
            .sum();
    boolean used = gain > LEAST_GAIN && saved > STANDARD_ERRORS * Math.sqrt(variance);
    run.monitor()
        .notice(
            Notice.choice(
                "the sentence encoder %s, made for English, is %s: it changes the held-out error"
                    + " on %d rows by %+.1f%%, give or take %.1f%%",
                sentences.name(),
                used ? "used" : "not used",
                sample.length,
                -100 * gain,
                100
                    * STANDARD_ERRORS
                    * Math.sqrt(variance)
                    / Math.max(without.loss(), Double.MIN_NORMAL)));
    return used ? richer : plain;
  }

  private static double tokens(Features features) {
    return features.texts().stream()
        .flatMap(column -> IntStream.range(0, column.rows()).mapToObj(column::get))
        .filter(Objects::nonNull)
        .mapToDouble(
            text ->
                TOKENS_TO_START_A_TEXT
                    + Math.min(MOST_TOKENS_OF_A_TEXT, text.length() / CHARACTERS_PER_TOKEN))
        .sum();
  }

  private static KernelChoice pilot(Encoder encoder, TaggedData few, Groups groups, Run run) {
    Rows rows = encoder.encode(few.features(), run);
    Scaler scaler =
        Scaler.fit(rows, encoder.numericColumns(), encoder.roles(List.of(), run), Scale.STANDARD);
    Targets targets = Targets.candidates(Training.of(rows, few.candidates()).tags());
    return KernelChoice.search(
        scaler.apply(rows), targets, groups, KernelChoice.Point.USUAL, run.threads());
  }
}
