/** The implementations of the public result types. Not API. */
@NullMarked
package org.latens.network.internal.result;

import org.jspecify.annotations.NullMarked;
