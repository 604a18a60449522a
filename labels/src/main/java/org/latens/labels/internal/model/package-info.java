/** Scorers, and the model that holds one. */
@NullMarked
package org.latens.labels.internal.model;

import org.jspecify.annotations.NullMarked;
