package org.latens.spark.internal.cluster;

import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.latens.core.InputException;

/** Tells a session that Latens can use from one of Spark Connect. */
public final class Sessions {
  private Sessions() {}

  public static SparkContext requireClassic(SparkSession session) {
    try {
      return session.sparkContext();
    } catch (UnsupportedOperationException e) {
      throw new InputException(
          "Latens needs Spark's RDDs and broadcasts, which Spark Connect lacks; run it in a classic session, as spark-submit --master starts one",
          e);
    }
  }
}
