/** Decides from a pass over a sheet which columns to use, and as what. Not API. */
@NullMarked
package org.latens.io.internal.typing;

import org.jspecify.annotations.NullMarked;
