/**
 * A fit to rows that a cluster holds. This is all that Spark sees of the module's inside: it passes
 * a {@link ClusterTable} to the learner as its source of batches.
 */
@NullMarked
package org.latens.network.internal.cluster;

import org.jspecify.annotations.NullMarked;
