/** The noise model: from held-out scores and the given tags to the odds that each is true. */
@NullMarked
package org.latens.labels.internal.noise;

import org.jspecify.annotations.NullMarked;
