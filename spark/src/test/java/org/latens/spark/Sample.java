package org.latens.spark;

import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.TaggedData;
import org.latens.labels.Cleaning;
import org.latens.labels.Tagger;
import org.latens.labels.study.Metric;
import org.latens.labels.study.Metrics;

/** Tagged rows with their true labels. */
public record Sample(TaggedData data, LabelSets truth) {
  /** Features are renamed f1, f2 and so on, as the entries of a vector are. */
  public static Sample of(Matrix features, LabelSets candidates, LabelSets truth) {
    return new Sample(TaggedData.of(Features.of(features), candidates), truth);
  }

  public Sample selectRows(int[] rows) {
    return new Sample(data.selectRows(rows), truth.selectRows(rows));
  }

  public double averagePrecision(Tagger tagger) {
    return Metrics.defaults()
        .evaluate(tagger.predict(data.features()), truth)
        .get(Metric.AVERAGE_PRECISION);
  }

  /** How well a review sheet of {@link Frames#of these rows} ranks true tags above false ones. */
  public double auc(List<Row> review) {
    boolean[] isTrue = new boolean[review.size()];
    for (int k = 0; k < isTrue.length; k++) {
      int label = truth.names().indexOf(review.get(k).getString(1));
      isTrue[k] = truth.contains(Integer.parseInt(review.get(k).getString(0)), label);
    }
    return Metrics.auc(review.stream().mapToDouble(tag -> tag.getDouble(2)).toArray(), isTrue);
  }

  /** The same measure of one machine's cleaning. */
  public double auc(Cleaning cleaning) {
    return auc(
        cleaning.tags().stream()
            .map(
                tag -> RowFactory.create(String.valueOf(tag.row()), tag.label(), tag.probability()))
            .toList());
  }
}
