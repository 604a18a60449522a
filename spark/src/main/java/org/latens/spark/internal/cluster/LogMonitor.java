package org.latens.spark.internal.cluster;

import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends notices and progress to Spark's log. */
public final class LogMonitor implements Monitor {
  private static final Logger LOG = LoggerFactory.getLogger("org.latens.spark");

  @Override
  public void notice(Notice notice) {
    if (notice.level() == Notice.Level.ROUTINE) {
      LOG.info("{}", notice);
    } else {
      LOG.warn("{}", notice);
    }
  }

  @Override
  public void progress(String stage, long done, long total) {
    LOG.info("{}: {} of {}", stage, done, total);
  }
}
