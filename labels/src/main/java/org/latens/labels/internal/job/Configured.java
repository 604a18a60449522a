package org.latens.labels.internal.job;

import org.latens.labels.internal.methods.Settings;

/** The part of a learner that {@link Fitting#settingsOf} shows to the module's other packages. */
public abstract class Configured {
  final Settings settings;

  protected Configured(Settings settings) {
    this.settings = settings;
  }
}
