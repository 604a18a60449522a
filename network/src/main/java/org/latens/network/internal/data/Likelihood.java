package org.latens.network.internal.data;

/** An exponential family in its natural parameter: log p(y) = y theta - A(theta) + a constant. */
public enum Likelihood {
  /** With variance 1; a method estimates the variance itself. */
  NORMAL {
    @Override
    public double logPartition(double theta) {
      return theta * theta / 2;
    }

    @Override
    public double mean(double theta) {
      return theta;
    }

    @Override
    public double variance(double mean) {
      return 1;
    }

    @Override
    public double link(double mean) {
      return mean;
    }
  },

  BERNOULLI {
    @Override
    public double logPartition(double theta) {
      return Math.max(theta, 0) + Math.log1p(Math.exp(-Math.abs(theta)));
    }

    @Override
    public double mean(double theta) {
      return 1 / (1 + Math.exp(-theta));
    }

    @Override
    public double variance(double mean) {
      return mean * (1 - mean);
    }

    @Override
    public double link(double mean) {
      return Math.log(mean / (1 - mean));
    }
  },

  POISSON {
    @Override
    public double logPartition(double theta) {
      return mean(theta);
    }

    @Override
    public double mean(double theta) {
      return Math.exp(Math.min(theta, LARGEST_LOG_MEAN));
    }

    @Override
    public double variance(double mean) {
      return mean;
    }

    @Override
    public double link(double mean) {
      return Math.log(mean);
    }
  };

  /** Far above any count, and far enough below overflow for sums of squares. */
  private static final double LARGEST_LOG_MEAN = 100;

  /** A(theta). */
  public abstract double logPartition(double theta);

  /** A'(theta). */
  public abstract double mean(double theta);

  /** A''(theta), from the mean. */
  public abstract double variance(double mean);

  /** The theta that has this mean. */
  public abstract double link(double mean);
}
