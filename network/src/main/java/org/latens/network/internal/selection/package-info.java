/** Paths of penalties, and the rules that choose from them. Not API. */
@NullMarked
package org.latens.network.internal.selection;

import org.jspecify.annotations.NullMarked;
