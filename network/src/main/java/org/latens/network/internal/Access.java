package org.latens.network.internal;

import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.latens.network.NetworkLearner;

/** Lets Spark read a learner's settings without widening the public API. */
public interface Access {
  /** Set once, when {@link NetworkLearner} is initialised. */
  AtomicReference<Access> INSTALLED = new AtomicReference<>();

  static Access get() {
    try {
      MethodHandles.lookup().ensureInitialized(NetworkLearner.class);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot initialise NetworkLearner", e);
    }
    return Objects.requireNonNull(INSTALLED.get());
  }

  Settings settings(NetworkLearner learner);
}
