/** Permutation tests of how groups' networks differ. Not API. */
@NullMarked
package org.latens.network.internal.differ;

import org.jspecify.annotations.NullMarked;
