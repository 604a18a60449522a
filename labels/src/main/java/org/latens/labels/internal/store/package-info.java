/** The model file. */
@NullMarked
package org.latens.labels.internal.store;

import org.jspecify.annotations.NullMarked;
