/** Updates the noise model by the checks, and reads shares, changes and a review order off it. */
@NullMarked
package org.latens.labels.internal.posterior;

import org.jspecify.annotations.NullMarked;
