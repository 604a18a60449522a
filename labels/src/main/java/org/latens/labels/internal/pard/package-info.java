/** PARD: partial multi-label learning with probabilistic graphical disambiguation. */
@NullMarked
package org.latens.labels.internal.pard;

import org.jspecify.annotations.NullMarked;
