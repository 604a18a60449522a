package org.latens.labels.internal;

import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.latens.labels.Learner;
import org.latens.labels.Tagger;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.model.Model;

/** Lets studies, exporters and Spark reach behind the public types without widening their API. */
public interface Access {
  /** Set once, when {@link Learner} is initialised. */
  AtomicReference<Access> INSTALLED = new AtomicReference<>();

  static void install(Access access) {
    INSTALLED.compareAndSet(null, access);
  }

  static Access get() {
    try {
      MethodHandles.lookup().ensureInitialized(Learner.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot initialise Learner", e);
    }
    return Objects.requireNonNull(INSTALLED.get());
  }

  Settings settings(Learner learner);

  Model model(Tagger tagger);

  Tagger tagger(Model model);
}
