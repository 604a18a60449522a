/** Delimited text and workbooks, as people save them. Not API. */
@NullMarked
package org.latens.io.internal.table;

import org.jspecify.annotations.NullMarked;
