package org.latens.spark.cluster;

import static org.latens.spark.cluster.ClusterChecks.format;
import static org.latens.spark.cluster.ClusterChecks.require;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.network.Family;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.study.Simulation;
import org.latens.spark.Frames;
import org.latens.spark.Networks;
import org.latens.spark.SparkNetwork;

/** Network fits on the cluster, against one machine. */
record NetworkChecks(SparkSession spark) {
  String gaussian() {
    Table table =
        Simulation.defaults().withRows(2000).withVariables(60).draw(Run.defaults()).table();
    NetworkLearner learner = NetworkLearner.defaults().withFamily(Family.GAUSSIAN);
    Dataset<Row> rows = Frames.withEmptyPartitions(Frames.of(spark, table, 7));
    Network shared = SparkNetwork.fit(learner, rows, Run.defaults()).network();
    double gap = Networks.weightGap(shared, learner.fit(table, Run.defaults()));
    String measured = format("%.0f edges, with weights within %.1e", shared.edges().size(), gap);
    require(gap <= 1e-6, measured);
    return measured;
  }

  String resampledMixture() {
    Simulation mixed =
        Simulation.defaults().withKind(Simulation.Kind.MIXED).withRows(400).withVariables(24);
    Table table = mixed.draw(Run.defaults()).table();
    NetworkLearner learner = NetworkLearner.defaults().withResamples(4);
    Network shared =
        SparkNetwork.fit(learner, Frames.of(spark, table, 3), Run.defaults()).network();
    Network alone = learner.fit(table, Run.defaults());
    require(!alone.edges().isEmpty(), "there is no edge to compare");
    require(Networks.contents(shared).equals(Networks.contents(alone)), "the networks differ");
    return "the same bits in " + shared.edges().size() + " edges and their stabilities";
  }
}
