package org.latens.encoder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.latens.core.Monitor;
import org.latens.encoder.internal.hub.HubModel;
import org.latens.encoder.internal.hub.ModelCache;
import org.latens.encoder.internal.picture.Decoder;
import org.latens.labels.image.Decoded;
import org.latens.labels.image.ImageEncoder;
import org.latens.labels.internal.EncoderProvider;
import org.latens.labels.models.Models;
import org.latens.labels.text.SentenceEncoder;

/** Finds the files of a named encoder, which is loaded once, or of one in a folder. */
public final class OnnxEncoders implements EncoderProvider {
  private static final ModelCache CACHE = new ModelCache(System.getenv());
  private static final Map<HubModel, SentenceEncoder> FOR_TEXT = new ConcurrentHashMap<>();
  private static final Map<HubModel, ImageEncoder> FOR_PICTURES = new ConcurrentHashMap<>();

  private static final Loaded<WordPieces> ENGLISH_WORDS =
      new Loaded<>(
          "the English tokenizer",
          () -> new WordPieces(new String(Bundle.tokenizer(CACHE), UTF_8)));

  @Override
  public SentenceEncoder sentenceEncoder(String name) {
    return FOR_TEXT.computeIfAbsent(HubModel.named(name, HubModel.TEXT), OnnxEncoders::forText);
  }

  private static SentenceEncoder forText(HubModel model) {
    if (model.equals(HubModel.MINILM)) {
      if (!Bundle.isInJar()) {
        CACHE.require(model);
      }
      return new OnnxEncoder(
          "all-MiniLM-L6-v2",
          checked(
              model,
              () -> new PlainPipeline(Bundle.model(CACHE), Bundle.tokenizer(CACHE)),
              Pipeline::fingerprint));
    }
    Path folder = CACHE.require(model);
    return new OnnxEncoder(
        model.name(),
        checked(model, () -> new FolderPipeline(ModelFolder.read(folder)), Pipeline::fingerprint));
  }

  @Override
  public SentenceEncoder sentenceEncoder(Path folder) {
    SentenceEncoder encoder = new FolderEncoder(nameOf(folder), folder);
    // A model that cannot run is refused before any data is read.
    encoder.embed("a trial");
    return encoder;
  }

  @Override
  public double englishShare(List<String> texts) {
    return ENGLISH_WORDS.get().shareOfWholeWords(texts);
  }

  @Override
  public ImageEncoder imageEncoder(String name) {
    return FOR_PICTURES.computeIfAbsent(
        HubModel.named(name, HubModel.PICTURES),
        model -> {
          Path folder = CACHE.require(model);
          return new OnnxImageEncoder(
              model.name(),
              checked(model, () -> new ImagePipeline(folder), ImagePipeline::fingerprint));
        });
  }

  @Override
  public ImageEncoder imageEncoder(Path folder) {
    ImageEncoder encoder = new OnnxImageEncoder(nameOf(folder), () -> new ImagePipeline(folder));
    encoder.columns();
    return encoder;
  }

  @Override
  public Decoded<byte[]> thumbnail(byte[] picture, int side) {
    return Decoder.decode(picture).then(pixels -> Decoded.of(pixels.thumbnail(side)));
  }

  @Override
  public List<Models.Entry> models() {
    return HubModel.ALL.stream()
        .map(
            model ->
                new Models.Entry(
                    model.name(),
                    model.input(),
                    model.repository(),
                    model.bytes(),
                    state(model),
                    CACHE.folder(model)))
        .toList();
  }

  private static Models.State state(HubModel model) {
    if (model.equals(HubModel.MINILM) && Bundle.isInJar()) {
      return Models.State.BUNDLED;
    }
    return CACHE.has(model) ? Models.State.FETCHED : Models.State.ABSENT;
  }

  @Override
  public Path fetch(String name, Monitor monitor) throws IOException {
    return CACHE.fetch(HubModel.named(name), monitor);
  }

  /** Refuses files that have changed since they were fetched. */
  private static <T> Loaded.Loader<T> checked(
      HubModel model, Loaded.Loader<T> loader, Function<T, String> fingerprint) {
    return () -> {
      T loaded = loader.load();
      if (!fingerprint.apply(loaded).equals(model.fingerprint())) {
        throw new IOException(
            "its files in "
                + CACHE.folder(model)
                + " have changed; mend them with: latens models get "
                + model.name());
      }
      return loaded;
    };
  }

  private static String nameOf(Path folder) {
    return String.valueOf(folder.toAbsolutePath().normalize().getFileName());
  }
}
