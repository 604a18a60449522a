package org.latens.spark.internal.rows;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NumericAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Run;
import org.latens.labels.Tagger;
import org.latens.labels.internal.cluster.Packed;
import org.latens.spark.internal.cluster.Batching;
import org.latens.spark.internal.cluster.Sessions;
import org.latens.spark.internal.cluster.Shared;

/** Appends a tagger's scores and tags to the rows of a DataFrame. */
public record Scoring(String featuresColumn, String scoresColumn, String tagsColumn)
    implements Serializable {
  private static final int BATCH_ROWS = 512;

  /** The schema of the result. An output whose name is empty is left out. */
  public StructType schema(StructType input, Tagger tagger) {
    FeatureColumns.toScore(input, featuresColumn, tagger);
    return withOutputs(input, tagger.labels());
  }

  /** Adds the outputs. The scores are named after the labels, if these are known. */
  public StructType withOutputs(StructType input, List<String> labels) {
    Attribute[] names =
        labels.stream().map(NumericAttribute.defaultAttr()::withName).toArray(Attribute[]::new);
    StructType output = input;
    if (!scoresColumn.isEmpty()) {
      AttributeGroup group =
          labels.isEmpty()
              ? new AttributeGroup(scoresColumn)
              : new AttributeGroup(scoresColumn, names);
      output = append(output, scoresColumn, SQLDataTypes.VectorType(), group.toMetadata());
    }
    if (!tagsColumn.isEmpty()) {
      DataType tags = DataTypes.createArrayType(DataTypes.StringType, false);
      output = append(output, tagsColumn, tags, Metadata.empty());
    }
    return output;
  }

  public Dataset<Row> apply(Dataset<Row> data, Packed<Tagger> model) {
    Tagger tagger = model.get();
    FeatureColumns columns = FeatureColumns.toScore(data.schema(), featuresColumn, tagger);
    int[] positions = columns.positions(data.schema());
    // The result is lazy, so Spark frees the broadcast once nothing refers to it.
    Shared<Packed<Tagger>> shared =
        new Shared<>(Sessions.requireClassic(data.sparkSession()), model);
    MapPartitionsFunction<Row, Row> score =
        rows ->
            Batching.map(
                rows, BATCH_ROWS, batch -> score(batch, columns, positions, shared.get().get()));
    return data.mapPartitions(score, Encoders.row(withOutputs(data.schema(), tagger.labels())));
  }

  private List<Row> score(List<Row> rows, FeatureColumns columns, int[] positions, Tagger model) {
    List<Optional<Cells>> cells = rows.stream().map(row -> columns.read(row, positions)).toList();
    Features features = columns.toFeatures(cells.stream().flatMap(Optional::stream).toList());
    Matrix scores = model.predict(features, Run.defaults().withThreads(1));
    LabelSets tags = model.tag(scores);
    List<Row> scored = new ArrayList<>();
    for (int i = 0, next = 0; i < rows.size(); i++) {
      if (cells.get(i).isEmpty()) {
        scored.add(extended(rows.get(i), null, null));
      } else {
        String[] names =
            Arrays.stream(tags.row(next)).mapToObj(model.labels()::get).toArray(String[]::new);
        scored.add(extended(rows.get(i), Vectors.dense(scores.row(next++)), names));
      }
    }
    return scored;
  }

  private Row extended(Row row, @Nullable Vector scores, String @Nullable [] tags) {
    List<@Nullable Object> cells = new ArrayList<>();
    for (int k = 0; k < row.size(); k++) {
      cells.add(row.get(k));
    }
    if (!scoresColumn.isEmpty()) {
      cells.add(scores);
    }
    if (!tagsColumn.isEmpty()) {
      cells.add(tags);
    }
    return RowFactory.create(cells.toArray());
  }

  private static StructType append(
      StructType schema, String name, DataType type, Metadata metadata) {
    if (Schemas.has(schema, name)) {
      throw new InputException(
          "column \"" + name + "\" already exists; drop it, or give the output another name");
    }
    return schema.add(name, type, true, metadata);
  }
}
