package org.latens.network.internal;

import org.latens.core.Notice;
import org.latens.core.Run;

/** Where a fit runs: its seed, threads and monitor, and who carries out its shared loops. */
public record Context(Run run, Tasks tasks) {
  /** Everything on this machine. */
  public static Context local(Run run) {
    return new Context(run, Tasks.local(run.threads()));
  }

  public void notice(Notice notice) {
    run.monitor().notice(notice);
  }
}
