package org.latens.spark;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWriter;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWritable;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.latens.labels.Tagger;
import org.latens.labels.internal.cluster.Packed;
import org.latens.spark.internal.Storage;

/**
 * A {@link Tagger} as a Spark ML model. It gives the scores and tags that the tagger gives on one
 * machine, and null for a row whose vector is null.
 *
 * <p>Numeric features come from {@link #featuresCol()}: by name if its entries have names, and
 * otherwise by position. Without that column they come from columns of the features' own names, as
 * categories and texts always do.
 */
public final class TagModel extends org.apache.spark.ml.Model<TagModel> implements MLWritable {
  private static final long serialVersionUID = 1;
  private static final String FILE = "/model.latens";

  private final String uid;
  private final Packed<Tagger> model;

  TagModel(String uid, Packed<Tagger> model) {
    this.uid = uid;
    this.model = model;
    StageParams.setDefaults(this);
  }

  /** Wraps any tagger, such as one that the command line trained. */
  public static TagModel of(Tagger tagger) {
    return new TagModel(Identifiable.randomUID("latens"), Packed.of(tagger));
  }

  public static MLReader<TagModel> read() {
    return new MLReader<>() {
      @Override
      public TagModel load(String path) {
        DefaultParamsReader.Metadata metadata =
            DefaultParamsReader.loadMetadata(path, sparkSession(), TagModel.class.getName());
        Packed<Tagger> tagger = new Storage(sparkSession()).loadTagger(path + FILE);
        TagModel loaded = new TagModel(metadata.uid(), tagger);
        metadata.getAndSetParams(loaded, scala.Option.empty());
        return loaded;
      }
    };
  }

  public static TagModel load(String path) {
    return read().load(path);
  }

  /** Saves a folder whose file {@code model.latens} is one that the command line reads. */
  @Override
  public MLWriter write() {
    return new MLWriter() {
      @Override
      public void saveImpl(String path) {
        DefaultParamsWriter.saveMetadata(TagModel.this, path, sparkSession());
        new Storage(sparkSession()).write(path + FILE, tagger()::save);
      }
    };
  }

  /** The same model for one machine, with its labels, thresholds and choices. */
  public Tagger tagger() {
    return model.get();
  }

  @Override
  public Dataset<Row> transform(Dataset<?> data) {
    return StageParams.scoring(this).apply(data.toDF(), model);
  }

  @Override
  public StructType transformSchema(StructType schema) {
    return StageParams.scoring(this).schema(schema, tagger());
  }

  @Override
  public TagModel copy(ParamMap extra) {
    return copyValues(new TagModel(uid, model), extra).setParent(parent());
  }

  @Override
  public String uid() {
    return uid;
  }

  /** A vector, or an array of numbers, for each row; "features" by default. */
  public Param<String> featuresCol() {
    return StageParams.featuresCol(this);
  }

  public TagModel setFeaturesCol(String value) {
    return (TagModel) set(featuresCol(), value);
  }

  /** The output with a vector of scores by label; "scores" by default, and empty for none. */
  public Param<String> scoresCol() {
    return StageParams.scoresCol(this);
  }

  public TagModel setScoresCol(String value) {
    return (TagModel) set(scoresCol(), value);
  }

  /** The output with an array of tags; "prediction" by default, and empty for none. */
  public Param<String> predictionCol() {
    return StageParams.predictionCol(this);
  }

  public TagModel setPredictionCol(String value) {
    return (TagModel) set(predictionCol(), value);
  }
}
