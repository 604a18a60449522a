/**
 * Finds the header and rows in delimited text, a workbook or records, as people save them. Not API.
 */
@NullMarked
package org.latens.io.internal.sheet;

import org.jspecify.annotations.NullMarked;
