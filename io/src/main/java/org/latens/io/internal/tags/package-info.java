/** Finds, reads and rewrites the tags in a sheet. Not API. */
@NullMarked
package org.latens.io.internal.tags;

import org.jspecify.annotations.NullMarked;
