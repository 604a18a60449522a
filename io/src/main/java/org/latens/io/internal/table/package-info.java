/** Turns a sheet into a network's variables or a labelling job's features. Not API. */
@NullMarked
package org.latens.io.internal.table;

import org.jspecify.annotations.NullMarked;
