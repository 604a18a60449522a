/** Turns held-out scores into the probability that each candidate tag is true. */
@NullMarked
package org.latens.labels.internal.noise;

import org.jspecify.annotations.NullMarked;
