/** Lasso regressions of each node on the others, apart or with tied weights. Not API. */
@NullMarked
package org.latens.network.internal.lasso;

import org.jspecify.annotations.NullMarked;
