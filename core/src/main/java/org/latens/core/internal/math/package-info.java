/** Factorisations, solvers and optimisers that more than one method uses. */
@NullMarked
package org.latens.core.internal.math;

import org.jspecify.annotations.NullMarked;
