/** What every method is given and returns. */
@NullMarked
package org.latens.network.internal.estimate;

import org.jspecify.annotations.NullMarked;
