package org.latens.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Groups;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.features.Encoder;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.features.Scaler;
import org.latens.labels.internal.features.Sentences;
import org.latens.labels.internal.model.NameScorer;
import org.latens.labels.internal.model.Scorer;
import org.latens.labels.internal.model.Scorers;
import org.latens.labels.text.SentenceEncoder;

/** Texts with a stand-in for a sentence encoder; latens-encoder is not on this class path. */
class TextTest {
  private static final List<String> LABELS = List.of("billing", "delivery", "pass-word");

  /** Knows which words are about money, and which about parcels. */
  private record Thesaurus(String fingerprint) implements SentenceEncoder {
    @Override
    public String name() {
      return "thesaurus " + fingerprint;
    }

    @Override
    public float[] embed(String text) {
      return new float[] {
        text.matches(".*(invoice|refund).*") ? 1 : 0,
        text.matches(".*(parcel|courier).*") ? 1 : 0,
        1
      };
    }
  }

  private static Features texts(String... texts) {
    return Features.of(new double[texts.length][0]).withTexts(List.of(Column.text("text", texts)));
  }

  /** The last label is never given, and its name never occurs. */
  private static TaggedData tickets(String... words) {
    Rng rng = Rng.of(1, "tickets");
    String[] texts = new String[120];
    Arrays.setAll(texts, row -> words[row % 2] + " n" + rng.nextInt(20) + " m" + rng.nextInt(20));
    return TaggedData.of(
        texts(texts),
        LabelSets.ofIndices(
            LABELS,
            IntStream.range(0, 120).mapToObj(row -> new int[] {row % 2}).toArray(int[][]::new)));
  }

  @Test
  void spellingCarriesOverToOtherFormsOfAWordAndTheAbsentEncoderIsNamed() {
    List<String> notices = new ArrayList<>();
    Tagger tagger =
        Learner.auto()
            .withHiddenUnits(0)
            .fit(
                tickets("Rechnung", "Lieferung"),
                Run.defaults().withMonitor(notice -> notices.add(notice.toString())));
    LabelSets tags = tagger.tag(texts("Abrechnungen n1 m1", "Nachlieferungen n1 m1"));
    assertThat(List.of(tags.row(0), tags.row(1))).containsExactly(new int[] {0}, new int[] {1});
    assertThat(notices)
        .anyMatch(notice -> notice.contains("latens-encoder is not on the class path"));
    assertThat(tagger.encoderName()).isEmpty();
  }

  @Test
  void aNameScoresByItsRunsAndItsVector() {
    Features rows = texts("my PASS word", "pass", "nothing", null);
    Features features = tickets("invoice", "parcel").features();
    Encoder plain = Encoder.fit(features, LABELS, Groups.none(features.rows()), Monitor.SILENT);
    // "pass word" has six runs, of which "pass" has three.
    assertThat(lastLabel(plain, rows))
        .containsExactly(new double[] {0.5, 0.125, 0, 0}, within(1e-6));
    Encoder richer = plain.withSentences(Sentences.of(new Thesaurus("1")));
    assertThat(lastLabel(richer, texts("pass", "invoice", null)))
        .containsExactly(new double[] {0.625, 0.25, 0}, within(1e-6));
  }

  private static double[] lastLabel(Encoder encoder, Features rows) {
    Scorer saved =
        Scorers.read(
            new NameScorer(encoder.roles(LABELS, Run.defaults()).names().orElseThrow()).toPart());
    FloatBlock scores = saved.score(encoder.encode(rows), 1);
    return IntStream.range(0, rows.rows()).mapToDouble(row -> scores.get(row, 2)).toArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "ridge"})
  void aSavedModelNeedsItsOwnEncoder(String method) throws IOException {
    Tagger trained =
        Learner.named(method).withEncoder(new Thesaurus("1")).fit(tickets("invoice", "parcel"));
    Features synonyms = texts("refund n1 m1", "courier n1 m1");
    Matrix scores = trained.predict(synonyms);
    assertThat(scores.get(0, 0)).isGreaterThan(scores.get(0, 1) + 0.1);
    assertThat(scores.get(1, 1)).isGreaterThan(scores.get(1, 0) + 0.1);

    ByteArrayOutputStream file = new ByteArrayOutputStream();
    trained.save(file);
    Tagger loaded = Tagger.load(new ByteArrayInputStream(file.toByteArray()));
    assertThat(loaded.encoderName()).contains("thesaurus 1");
    assertThat(loaded.withEncoder(new Thesaurus("1")).predict(synonyms).row(1))
        .containsExactly(scores.row(1));
    assertThatThrownBy(() -> loaded.withEncoder(new Thesaurus("2")))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("thesaurus 1", "thesaurus 2");
    assertThatThrownBy(() -> loaded.predict(synonyms))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("thesaurus 1", "latens-encoder");
  }

  @Test
  void aVectorWeighsNoMoreThanTheOtherColumns() {
    List<String> names =
        Stream.concat(
                Stream.of("age", "size"),
                IntStream.rangeClosed(1, 8).mapToObj(k -> "embedding[" + k + "]"))
            .toList();
    Rng rng = Rng.of(1, "vector");
    double[][] x = new double[50][10];
    Arrays.stream(x).forEach(row -> Arrays.setAll(row, j -> rng.nextDouble()));
    Features features = Features.of(names, Matrix.of(x));
    Encoder encoder = Encoder.fit(features, LABELS, Groups.none(features.rows()), Monitor.SILENT);
    Rows rows = encoder.encode(features);
    Rows scaled =
        Scaler.fit(rows, 10, encoder.roles(LABELS, Run.defaults()), Scale.STANDARD).apply(rows);
    assertThat(scaled.columnRange(0, 2).meanSquaredLength()).isCloseTo(2, within(1e-4));
    assertThat(scaled.columnRange(2, 10).meanSquaredLength()).isCloseTo(2, within(1e-4));
  }
}
