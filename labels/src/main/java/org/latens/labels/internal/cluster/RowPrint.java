package org.latens.labels.internal.cluster;

import java.io.Serializable;
import java.util.Arrays;
import org.latens.labels.internal.features.Signature;

/** What tells a row's near copies from other rows. A plain class, which any serializer can take. */
public final class RowPrint implements Serializable {
  private static final long serialVersionUID = 1;

  /** A hash that equal rows share. */
  public final long content;

  /** Hashes of which near copies very probably share one. */
  public final long[] keys;

  private final Signature signature;

  RowPrint(Signature signature) {
    long[] all = signature.keys();
    this.content = all[0];
    this.keys = Arrays.copyOfRange(all, 1, all.length);
    this.signature = signature;
  }

  public boolean isCopyOf(RowPrint other) {
    return signature.isCopyOf(other.signature);
  }
}
