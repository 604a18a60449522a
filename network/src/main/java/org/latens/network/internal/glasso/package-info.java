/** The graphical lasso. Not API. */
@NullMarked
package org.latens.network.internal.glasso;

import org.jspecify.annotations.NullMarked;
