package org.latens.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.TaggedData;
import org.latens.labels.Learner;
import org.latens.labels.Tagger;

class TagModelTest {
  private static final TaggedData DATA = new Catalogue(3, 4).sample(0, 200).data();

  private final SparkSession spark = Frames.localSession(2);

  @Test
  void scoresAndTagsAreOneMachinesAndANullVectorGivesNulls() {
    Tagger tagger = Learner.named("ridge").fit(DATA);
    Dataset<Row> rows =
        Frames.withEmptyPartitions(Frames.of(spark, DATA, 2))
            .withColumn("features", when(col("id").notEqual("0"), col("features")));

    List<Row> scored =
        TagModel.of(tagger).transform(rows).select("scores", "prediction").collectAsList();

    Matrix scores = tagger.predict(DATA.features());
    LabelSets tags = tagger.tag(scores);
    assertThat(scored).hasSize(DATA.rows()).startsWith(RowFactory.create(null, null));
    for (int row = 1; row < DATA.rows(); row++) {
      assertThat(scored.get(row).<Vector>getAs(0).toArray()).isEqualTo(scores.row(row));
      assertThat(scored.get(row).<String>getList(1)).containsExactly(Frames.tags(tags, row));
    }
  }

  @Test
  void aSavedPipelineScoresAlikeAndHoldsAPlainModelFile(@TempDir Path folder) throws IOException {
    VectorAssembler assembler =
        new VectorAssembler().setInputCols(new String[] {"c", "a", "b"}).setOutputCol("x");
    TagLearner learner =
        new TagLearner().setFeaturesCol("x").setMethod("ridge").setParameters("lambda=5");
    learner.save(folder.resolve("learner").toString());
    PipelineStage[] stages = {assembler, TagLearner.load(folder.resolve("learner").toString())};
    Dataset<Row> rows = inColumns();

    new Pipeline().setStages(stages).fit(rows).save(folder.resolve("model").toString());
    PipelineModel loaded = PipelineModel.load(folder.resolve("model").toString());

    Tagger plain = Tagger.load(folder.resolve("model/stages/1_" + learner.uid() + "/model.latens"));
    double[][] expected =
        Frames.arrays(
            plain.predict(Features.of(List.of("a", "b", "c"), DATA.features().numeric())));
    assertThat(plain.settings()).containsEntry("lambda", 5.0);
    assertThat(Frames.scores(loaded.transform(rows))).isDeepEqualTo(expected);
    assertThat(Frames.scores(TagModel.of(plain).transform(rows))).isDeepEqualTo(expected);
    assertThatThrownBy(() -> TagModel.of(plain).transform(rows.drop("b")))
        .hasMessageContaining("\"b\"");
  }

  private Dataset<Row> inColumns() {
    List<Row> rows = new ArrayList<>();
    for (int row = 0; row < DATA.rows(); row++) {
      double[] values = DATA.features().numeric().row(row);
      rows.add(
          RowFactory.create(values[0], values[1], values[2], Frames.tags(DATA.candidates(), row)));
    }
    return Frames.spread(
        spark, rows, StructType.fromDDL("a double, b double, c double, tags array<string>"), 2);
  }
}
