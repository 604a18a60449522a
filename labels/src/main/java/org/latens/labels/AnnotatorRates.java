package org.latens.labels;

import java.util.List;
import java.util.stream.IntStream;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.noise.Votes;

/** An annotator's errors, as expected under the judged probabilities. */
record AnnotatorRates(String name, int ratings, double falseShare, double missingShare)
    implements Cleaning.Annotator {

  /** {@code truth} has the probability of every label that may be true, given or not. */
  static List<Cleaning.Annotator> of(Votes votes, Targets truth) {
    int count = votes.annotators().size();
    int[] ratings = new int[count];
    double[] given = new double[count];
    double[] right = new double[count];
    double[] due = new double[count];
    for (int row = 0; row < truth.rows(); row++) {
      int[] labels = truth.tags().candidates(row);
      for (Votes.Rating rating : votes.byRow().get(row)) {
        int who = rating.annotator();
        ratings[who]++;
        for (int tag = 0; tag < labels.length; tag++) {
          int gave = rating.has(labels[tag]) ? 1 : 0;
          given[who] += gave;
          right[who] += gave * truth.values(row)[tag];
          due[who] += truth.values(row)[tag];
        }
      }
    }
    return IntStream.range(0, count)
        .<Cleaning.Annotator>mapToObj(
            who ->
                new AnnotatorRates(
                    votes.annotators().get(who),
                    ratings[who],
                    1 - right[who] / given[who],
                    1 - right[who] / due[who]))
        .toList();
  }
}
