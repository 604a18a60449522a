package org.latens.labels.internal.noise;

import java.util.ArrayList;
import java.util.List;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Tags;

/**
 * The prior covariance of the errors in the log odds of two tags of one label. It is a weighted sum
 * of the rows' likeness in each view, a constant, and the product of the log odds themselves.
 */
final class TagCovariance {
  static final int CONSTANT = Likeness.VIEWS;
  static final int SLOPE = CONSTANT + 1;
  static final int TERMS = SLOPE + 1;

  /** What is assumed before any verdict. */
  static final TagCovariance INITIAL = new TagCovariance(new double[] {1, 0.25, 0.25, 0.5, 0.05});

  private final double[] variances;

  /**
   * One tag of a list of rows.
   *
   * @param place the position of its row in that list
   * @param tag its position among the row's candidates
   */
  record Site(int place, int tag, double logOdds) {}

  private TagCovariance(double[] variances) {
    this.variances = variances;
  }

  /** The tags of some rows by label: those with verdicts, or those without. */
  static List<List<Site>> sites(Tags tags, double[][] logOdds, int[] rows, boolean checked) {
    List<List<Site>> sites = new ArrayList<>();
    for (int label = 0; label < tags.labels(); label++) {
      sites.add(new ArrayList<>());
    }
    for (int place = 0; place < rows.length; place++) {
      int row = rows[place];
      for (int tag = 0; tag < logOdds[row].length; tag++) {
        if ((tags.verdicts(row)[tag] != Tags.UNCHECKED) == checked) {
          sites.get(tags.candidates(row)[tag]).add(new Site(place, tag, logOdds[row][tag]));
        }
      }
    }
    return sites;
  }

  TagCovariance times(int term, double factor) {
    double[] changed = variances.clone();
    changed[term] *= factor;
    return new TagCovariance(changed);
  }

  /** How far, in squared log units, the variances are from the initial ones. */
  double departure() {
    double sum = 0;
    for (int term = 0; term < TERMS; term++) {
      double change = Math.log(variances[term] / INITIAL.variances[term]);
      sum += change * change;
    }
    return sum;
  }

  /** {@code likeness} has a row for the place of {@code one}, and a column for each other place. */
  double[] between(Site one, List<Site> others, List<FloatBlock> likeness) {
    double[] covariances = new double[others.size()];
    for (int i = 0; i < covariances.length; i++) {
      covariances[i] =
          variances[CONSTANT] + variances[SLOPE] * one.logOdds() * others.get(i).logOdds();
    }
    for (int view = 0; view < Likeness.VIEWS; view++) {
      float[] values = likeness.get(view).data();
      int from = likeness.get(view).index(one.place(), 0);
      for (int i = 0; i < covariances.length; i++) {
        covariances[i] += variances[view] * values[from + others.get(i).place()];
      }
    }
    return covariances;
  }

  double[][] among(List<Site> sites, List<FloatBlock> likeness) {
    return sites.stream().map(site -> between(site, sites, likeness)).toArray(double[][]::new);
  }
}
