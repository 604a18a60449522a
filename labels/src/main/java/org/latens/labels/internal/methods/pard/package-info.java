/** PARD: partial multi-label learning with probabilistic graphical disambiguation. */
@NullMarked
package org.latens.labels.internal.methods.pard;

import org.jspecify.annotations.NullMarked;
