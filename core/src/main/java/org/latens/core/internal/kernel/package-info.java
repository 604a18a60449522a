/** Numerical kernels, each in a vector and a plain form; not part of the API. */
@NullMarked
package org.latens.core.internal.kernel;

import org.jspecify.annotations.NullMarked;
