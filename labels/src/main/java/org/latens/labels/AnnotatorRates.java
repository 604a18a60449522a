package org.latens.labels;

import java.util.List;
import java.util.stream.IntStream;
import org.latens.labels.internal.noise.Scored;
import org.latens.labels.internal.posterior.Judgement;
import org.latens.labels.internal.votes.Votes;

/** An annotator's errors, as expected under the judged probabilities. */
record AnnotatorRates(String name, int ratings, double falseShare, double missingShare)
    implements Cleaning.Annotator {

  static List<Cleaning.Annotator> of(Votes votes, Judgement judgement) {
    Scored scored = judgement.scored();
    int count = votes.annotators().size();
    int[] ratings = new int[count];
    double[] given = new double[count];
    double[] right = new double[count];
    double[] due = new double[count];
    for (int row = 0; row < scored.rows(); row++) {
      for (Votes.Rating rating : votes.byRow().get(row)) {
        int who = rating.annotator();
        ratings[who]++;
        for (int cell = scored.first(row); cell < scored.end(row); cell++) {
          int gave = rating.has(scored.label(cell)) ? 1 : 0;
          given[who] += gave;
          right[who] += gave * judgement.probability(cell);
          due[who] += judgement.probability(cell);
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
