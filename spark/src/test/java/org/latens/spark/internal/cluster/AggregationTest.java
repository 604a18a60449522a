package org.latens.spark.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.latens.spark.Frames;

class AggregationTest {
  @Test
  void mergesInTheOrderOfThePartitionsThroughEveryLevel() {
    JavaRDD<String> letters =
        JavaSparkContext.fromSparkContext(Frames.localSession(2).sparkContext())
            .parallelize(List.of("abcdefghijkl".split("", 12)), 19);

    String joined =
        Aggregation.of(
            letters, (index, some) -> some.hasNext() ? some.next() : "", String::concat, 1e9);

    assertThat(joined).isEqualTo("abcdefghijkl");
  }
}
