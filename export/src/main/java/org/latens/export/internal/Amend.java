package org.latens.export.internal;

import java.util.function.UnaryOperator;
import org.latens.core.internal.AtomicFile;

/** Opens {@link Amendable} to other modules. As its members, these would be public in a result. */
public final class Amend {
  private Amend() {}

  public static <T> T withSeconds(Amendable<T> result, double read, double fit) {
    return result.withSeconds(read, fit);
  }

  public static <T> T withSettingsSpelt(Amendable<T> result, UnaryOperator<String> spelling) {
    return result.withSettingsSpelt(spelling);
  }

  public static <T> T withFile(Amendable<T> result, String name, AtomicFile.Content content) {
    return result.withFile(name, content);
  }

  public static <T> T withAbsorbed(Amendable<T> result, String name, String sha256) {
    return result.withAbsorbed(name, sha256);
  }
}
