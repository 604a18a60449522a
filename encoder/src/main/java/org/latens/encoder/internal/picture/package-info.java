/** From a picture's bytes to its pixels. */
@NullMarked
package org.latens.encoder.internal.picture;

import org.jspecify.annotations.NullMarked;
