/** Finds false tags, and trains taggers in spite of them. */
@NullMarked
package org.latens.labels;

import org.jspecify.annotations.NullMarked;
