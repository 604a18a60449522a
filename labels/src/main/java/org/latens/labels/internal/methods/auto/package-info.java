/** The default learner: a calibrated blend of a neural network, kernel ridge and linear ridge. */
@NullMarked
package org.latens.labels.internal.methods.auto;

import org.jspecify.annotations.NullMarked;
