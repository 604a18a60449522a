package org.latens.encoder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.labels.Learner;
import org.latens.labels.Tagger;
import org.latens.labels.internal.EncoderProvider;
import org.latens.labels.text.SentenceEncoder;
import org.latens.testing.Fixtures;

class BundledEncoderTest {
  private static final String TOKENIZER = "/all-minilm-l6-v2-q-tokenizer.json";
  private static final String[][] TOPICS = {
    "dog cat horse sheep goat rabbit tiger lion wolf bear monkey zebra camel donkey otter badger giraffe elephant squirrel leopard"
        .split(" "),
    "violin piano flute trumpet cello guitar harp oboe clarinet drum banjo tuba trombone accordion saxophone viola bassoon harmonica ukulele mandolin"
        .split(" ")
  };

  @BeforeAll
  static void needsTheModel() {
    Fixtures.assumeBundledEncoder();
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream in = BundledEncoderTest.class.getResourceAsStream(name)) {
      return in.readAllBytes();
    }
  }

  private static Features texts(String... texts) {
    return Features.of(new double[texts.length][0]).withTexts(List.of(Column.text("text", texts)));
  }

  private static TaggedData tagged(IntFunction<String> text) {
    int[][] tags =
        IntStream.range(0, 40).mapToObj(row -> new int[] {row % 2}).toArray(int[][]::new);
    return TaggedData.of(
        texts(IntStream.range(0, 40).mapToObj(text).toArray(String[]::new)),
        LabelSets.ofIndices(List.of("a", "b"), tags));
  }

  /** No word occurs twice, so only their meaning links the rows. */
  private static TaggedData english() {
    return tagged(row -> "I like my " + TOPICS[row % 2][row / 2]);
  }

  /** The numbers are the words' places in BERT's vocabulary. */
  @Test
  void textsBecomeBertsTokens() throws IOException {
    WordPieces pieces = new WordPieces(new String(resource(TOKENIZER), UTF_8));
    assertThat(pieces.of("Héllo, WORLD")).containsExactly(101, 7592, 1010, 2088, 102);
    assertThat(pieces.of("")).containsExactly(101, 102);
    assertThat(pieces.of("word ".repeat(500))).hasSize(128).endsWith(102);
  }

  @Test
  void invisibleCharactersAreDroppedAndEverySpaceDividesWords() throws IOException {
    WordPieces pieces = new WordPieces(new String(resource(TOKENIZER), UTF_8));
    Tokenizer library = new Tokenizer(new String(resource(TOKENIZER), UTF_8));
    List<String> texts =
        Files.readAllLines(Fixtures.testCase("encoders/encoder-normaliser/texts.txt"));
    assertThat(texts).hasSize(3);
    for (String text : texts) {
      assertThat(pieces.of(text))
          .containsExactly(Arrays.stream(library.of(text)).filter(token -> token > 0).toArray());
    }
  }

  @Test
  void autoTakesTheEncoderWhereMeaningHelpsAndSaysSo() {
    List<String> notices = new ArrayList<>();
    Tagger tagger =
        Learner.auto()
            .fit(english(), Run.defaults().withMonitor(notice -> notices.add(notice.toString())));
    assertThat(notices)
        .anyMatch(notice -> notice.contains("all-MiniLM-L6-v2") && notice.contains("is used"));
    LabelSets tags = tagger.tag(texts("I like my hamster", "I like my xylophone"));
    assertThat(List.of(tags.row(0), tags.row(1))).containsExactly(new int[] {0}, new int[] {1});
  }

  @Test
  void englishIsToldFromOtherLanguagesByItsWholeWords() {
    EncoderProvider provider = EncoderProvider.find();
    assertThat(provider.englishShare(List.of("Trees grow slowly: 12 cm!"))).isEqualTo(1);
    assertThat(provider.englishShare(List.of("Bäume wachsen", "сегодня rain"))).isEqualTo(0.25);
  }

  /** The encoder's vocabulary has neither of these two signs, so it adds only noise. */
  @Test
  void autoLeavesTheEncoderOutWhereItCannotRead() {
    List<String> notices = new ArrayList<>();
    TaggedData data =
        tagged(row -> (row % 2 == 0 ? "\u9f9c " : "\u9f8b ") + TOPICS[row / 2 % 2][row / 4]);
    assertThat(
            Learner.auto()
                .fit(data, Run.defaults().withMonitor(notice -> notices.add(notice.toString())))
                .encoderName())
        .isEmpty();
    assertThat(notices).anyMatch(notice -> notice.contains("is not used"));
  }

  @Test
  void aCopyInAFolderGivesTheSameScoresAtAnyThreadCountAndBatch(@TempDir Path folder)
      throws IOException {
    Files.write(folder.resolve("model.onnx"), resource("/all-minilm-l6-v2-q.onnx"));
    Files.write(folder.resolve("tokenizer.json"), resource(TOKENIZER));
    Run one = Run.defaults().withThreads(1);
    Run four = Run.defaults().withThreads(4);
    Tagger bundled = Learner.auto().withEncoder(SentenceEncoder.bundled()).fit(english(), one);
    SentenceEncoder copy = SentenceEncoder.read(folder);
    Matrix inBatch =
        Learner.auto()
            .withEncoder(copy)
            .fit(english(), four)
            .predict(texts("a much longer text about a great many things", "a hamster"), four);
    assertThat(inBatch.row(1)).containsExactly(bundled.predict(texts("a hamster"), one).row(0));

    // Release 0.1.0 read every folder as the bundled model is read, whatever its pooling.
    Files.createDirectory(folder.resolve("1_Pooling"));
    Files.writeString(folder.resolve("1_Pooling/config.json"), "{\"pooling_mode\": \"cls\"}");
    SentenceEncoder first = SentenceEncoder.read(folder);
    assertThat(first.embed("a hamster")).isNotEqualTo(copy.embed("a hamster"));
    assertThat(bundled.withEncoder(first).predict(texts("a hamster"), one).row(0))
        .containsExactly(inBatch.row(1));

    Files.writeString(
        folder.resolve("tokenizer.json"),
        new String(resource(TOKENIZER), UTF_8)
            .replace("\"lowercase\": true", "\"lowercase\": false"));
    assertThatThrownBy(() -> bundled.withEncoder(SentenceEncoder.read(folder)))
        .hasMessageContaining("was trained with the sentence encoder all-MiniLM-L6-v2");
  }
}
