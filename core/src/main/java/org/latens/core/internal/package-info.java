/** Shared by the modules of Latens; not part of the API. */
@NullMarked
package org.latens.core.internal;

import org.jspecify.annotations.NullMarked;
