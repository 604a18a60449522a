/** How central and how predictable each variable is. Not API. */
@NullMarked
package org.latens.network.internal.centrality;

import org.jspecify.annotations.NullMarked;
