/** Files of records with typed and nested values: JSON and Parquet. Not API. */
@NullMarked
package org.latens.io.internal.records;

import org.jspecify.annotations.NullMarked;
