/** Blends the held-out scores of several models. */
@NullMarked
package org.latens.labels.internal.blend;

import org.jspecify.annotations.NullMarked;
