/** Ridge regression on the candidates, the baseline. */
@NullMarked
package org.latens.labels.internal.methods.ridge;

import org.jspecify.annotations.NullMarked;
