/** The default method: soft evidence for edges under a prior with communities. Not API. */
@NullMarked
package org.latens.network.internal.posterior;

import org.jspecify.annotations.NullMarked;
