/** ReLU networks on dense or sparse rows, and their training. */
@NullMarked
package org.latens.labels.internal.methods.neural;

import org.jspecify.annotations.NullMarked;
