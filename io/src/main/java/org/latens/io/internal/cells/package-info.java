/** A row's cells, and what people mean by the way they spell a cell or a heading. Not API. */
@NullMarked
package org.latens.io.internal.cells;

import org.jspecify.annotations.NullMarked;
