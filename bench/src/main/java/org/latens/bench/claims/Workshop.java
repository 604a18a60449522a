package org.latens.bench.claims;

import java.nio.file.Path;
import org.latens.core.Run;
import org.latens.labels.image.ImageFeatures;

/**
 * What a trial works with.
 *
 * @param data the folder of public data
 * @param images how pictures become features
 */
public record Workshop(Path data, Run run, Peer cleanlab, Peer qgraph, ImageFeatures images)
    implements AutoCloseable {
  /** With the peers that bench/run installs, whose answers are kept in a folder. */
  public static Workshop withPeers(Path data, Run run, Path answers) {
    return new Workshop(
        data,
        run,
        Peer.of("label_claims.py", answers),
        Peer.of("network_claims.R", answers),
        ImageFeatures.defaults());
  }

  public static Workshop withoutPeers(Path data, Run run) {
    return new Workshop(data, run, Peer.ABSENT, Peer.ABSENT, ImageFeatures.defaults());
  }

  public Workshop withImages(ImageFeatures other) {
    return new Workshop(data, run, cleanlab, qgraph, other);
  }

  @Override
  public void close() {
    cleanlab.close();
    qgraph.close();
  }
}
