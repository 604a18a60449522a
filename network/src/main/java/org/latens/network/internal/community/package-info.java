/** Overlapping communities from evidence about pairs. Not API. */
@NullMarked
package org.latens.network.internal.community;

import org.jspecify.annotations.NullMarked;
