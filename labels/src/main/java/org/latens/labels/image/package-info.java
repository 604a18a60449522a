/** Pictures, and pretrained models that turn them into vectors. */
@NullMarked
package org.latens.labels.image;

import org.jspecify.annotations.NullMarked;
