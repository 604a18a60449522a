package org.latens.labels;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.latens.core.BatchSource;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Media;
import org.latens.core.Run;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.AtomicFile;
import org.latens.labels.image.ImageEncoder;
import org.latens.labels.image.ImageFeatures;
import org.latens.labels.internal.features.PictureColumns;
import org.latens.labels.internal.features.Sentences;
import org.latens.labels.internal.features.UnseenLevels;
import org.latens.labels.internal.job.Tasks;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.model.Thresholds;
import org.latens.labels.internal.store.ModelFile;
import org.latens.labels.text.SentenceEncoder;

/**
 * A trained model that scores and tags rows. Immutable and safe to share between threads. Features
 * are matched by name, and those that the model does not use are ignored.
 */
public final class Tagger {
  private final Model model;

  private final ImageFeatures images;

  Tagger(Model model) {
    this(model, ImageFeatures.defaults());
  }

  private Tagger(Model model, ImageFeatures images) {
    this.model = model;
    this.images = images;
  }

  /**
   * Reads a model file.
   *
   * @throws InputException if it is no model file, is damaged, or needs a newer Latens
   */
  public static Tagger load(Path file) throws IOException {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new InputException(file + ": there is no such file; give a saved model's path");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new Tagger(ModelFile.readWhole(in, file.toString(), Model::read));
    }
  }

  /** Reads one model from a stream, and leaves the stream open just after it. */
  public static Tagger load(InputStream in) throws IOException {
    return new Tagger(ModelFile.read(in, "the stream", Model::read));
  }

  /** Writes a model file, which replaces an earlier one only when it is complete. */
  public void save(Path file) throws IOException {
    AtomicFile.write(file, this::save);
  }

  /** Writes the model to a stream, and leaves the stream open. */
  public void save(OutputStream out) throws IOException {
    ModelFile.write(model.toPart(), out);
  }

  /** The labels, in the order of the scores. */
  public List<String> labels() {
    return model.labels();
  }

  /** The numeric features that rows must have. */
  public List<String> numericNames() {
    return model.encoder().numericNames();
  }

  /** The categorical features that rows must have. */
  public List<String> categoryNames() {
    return model.encoder().categoryNames();
  }

  /** The free texts that rows must have. */
  public List<String> textNames() {
    return model.encoder().textNames();
  }

  /** The name of the sentence encoder that the model needs, if it needs one. */
  public Optional<String> encoderName() {
    return model.encoder().sentences().map(Sentences::name);
  }

  /**
   * Supplies the sentence encoder of a loaded model that was not trained with a named one.
   *
   * @throws InputException if the model was trained with a different encoder
   */
  public Tagger withEncoder(SentenceEncoder encoder) {
    return new Tagger(model.withEncoder(encoder), images);
  }

  /** The name that the column of pictures had in training, if rows must have pictures. */
  public Optional<String> pictureName() {
    return model.encoder().pictures().map(PictureColumns::column);
  }

  /** The name of the image encoder that the model needs, if it needs one. */
  public Optional<String> imageEncoderName() {
    return model.encoder().pictures().map(PictureColumns::encoder);
  }

  /**
   * Says how to encode new pictures. Unless an encoder is chosen, it is the named one of training.
   *
   * @throws InputException if that encoder has not been fetched, or is not the model's
   */
  public Tagger withImageFeatures(ImageFeatures given) {
    PictureColumns pictures = model.encoder().pictures().orElse(null);
    if (pictures == null) {
      return this;
    }
    ImageEncoder encoder = given.encoder().orElseGet(pictures::namedEncoder);
    pictures.require(encoder.name(), encoder.fingerprint());
    return new Tagger(model, given.withEncoder(encoder));
  }

  /** Notes on how the training file was read, which are saved with the model for its readers. */
  public Map<String, List<String>> reading() {
    return model.reading();
  }

  /** The same model with other {@link #reading()} notes. */
  public Tagger withReading(Map<String, List<String>> notes) {
    return new Tagger(model.withReading(notes), images);
  }

  /** Scores from 0 to 1, rows by labels. A row's scores do not depend on the other rows. */
  public Matrix predict(Features features) {
    return predict(features, Run.defaults());
  }

  /** The same on the run's threads. Categories that training did not see get a notice. */
  public Matrix predict(Features features, Run run) {
    List<Matrix> scores = new ArrayList<>();
    predict(BatchSource.of(features), run, (batch, own) -> scores.add(own));
    return scores.get(0);
  }

  /** Hands over each batch with its scores. The notices come once, for all batches together. */
  public void predict(BatchSource<Features> batches, Run run, BiConsumer<Features, Matrix> action) {
    UnseenLevels unseen = model.encoder().unseenLevels();
    batches.forEach(
        batch -> {
          action.accept(batch, model.predict(withVectors(batch, run), run.threads()));
          unseen.add(batch);
        });
    unseen.report(run.monitor());
  }

  private Features withVectors(Features rows, Run run) {
    boolean needed = pictureName().isPresent() && rows.pictures().flatMap(Media::vectors).isEmpty();
    return needed ? withImageFeatures(images).images.addTo(rows, run) : rows;
  }

  /** Whether it gives each row exactly one class. */
  public boolean isSingleLabel() {
    return Tasks.isMarked(model);
  }

  /**
   * For each row, the labels whose scores reach their {@link #thresholds()} or, if {@link
   * #isSingleLabel()}, the one with the highest score.
   */
  public LabelSets tag(Features features) {
    return tag(predict(features));
  }

  /** The tags that go with scores from {@link #predict}. */
  public LabelSets tag(Matrix scores) {
    if (!isSingleLabel()) {
      return Thresholds.apply(scores, model.thresholds(), labels());
    }
    Arguments.sameCount("columns of scores", scores.columns(), labels().size());
    int[][] classes = new int[scores.rows()][1];
    for (int row = 0; row < classes.length; row++) {
      for (int label = 1; label < scores.columns(); label++) {
        if (scores.get(row, label) > scores.get(row, classes[row][0])) {
          classes[row][0] = label;
        }
      }
    }
    return LabelSets.ofIndices(labels(), classes);
  }

  /** Each label's cut: tuned for F1 on held-out rows, or a published method's own rule. */
  public double[] thresholds() {
    return model.thresholds().clone();
  }

  /** The name of the method that trained this model. */
  public String method() {
    return String.valueOf(model.settings().get("method"));
  }

  /** What training was given: the method, seed, Latens's version and whatever was set. */
  public Map<String, Object> settings() {
    return model.settings();
  }

  /** What training chose, as numbers, strings, booleans, lists and maps. */
  public Map<String, Object> choices() {
    return model.choices();
  }

  public List<TrainingCurve> curves() {
    return model.curves().stream()
        .map(c -> new TrainingCurve(c.name(), c.stepName(), c.steps(), c.values()))
        .toList();
  }

  Model model() {
    return model;
  }
}
