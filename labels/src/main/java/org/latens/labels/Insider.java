package org.latens.labels;

import org.latens.labels.internal.Access;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.model.Model;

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
