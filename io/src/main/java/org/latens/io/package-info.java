/** Reads data files, and writes them again with other tags. Start at {@link DataFiles}. */
@NullMarked
package org.latens.io;

import org.jspecify.annotations.NullMarked;
