/** Rows, tags and folds: the plain values that every later package takes. */
@NullMarked
package org.latens.labels.internal.data;

import org.jspecify.annotations.NullMarked;
