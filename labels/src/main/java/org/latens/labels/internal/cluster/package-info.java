/**
 * Training and cleaning on rows that a cluster holds. This is all that Spark sees of the module's
 * inside: it supplies a {@link Corpus}, and a {@link ClusterLearner} sends work to it.
 */
@NullMarked
package org.latens.labels.internal.cluster;

import org.jspecify.annotations.NullMarked;
