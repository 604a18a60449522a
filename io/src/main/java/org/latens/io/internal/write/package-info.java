/** Writes tagged rows in each format. Not API. */
@NullMarked
package org.latens.io.internal.write;

import org.jspecify.annotations.NullMarked;
