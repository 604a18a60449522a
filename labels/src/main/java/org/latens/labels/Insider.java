package org.latens.labels;

import org.latens.labels.internal.Access;
import org.latens.labels.internal.Model;
import org.latens.labels.internal.Settings;

/** Opens the public types to Latens's other packages. */
final class Insider implements Access {
  @Override
  public Settings settings(Learner learner) {
    return learner.settings();
  }

  @Override
  public Model model(Tagger tagger) {
    return tagger.model();
  }

  @Override
  public Tagger tagger(Model model) {
    return new Tagger(model);
  }
}
