/** Pretrained models that turn texts into vectors. */
@NullMarked
package org.latens.labels.text;

import org.jspecify.annotations.NullMarked;
