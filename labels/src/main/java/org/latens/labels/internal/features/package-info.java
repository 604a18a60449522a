/** Turns features into rows of floats: encoding, then scaling. */
@NullMarked
package org.latens.labels.internal.features;

import org.jspecify.annotations.NullMarked;
