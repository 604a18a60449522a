/** Turns a DataFrame's rows into the input of learners and taggers. Not API. */
@NullMarked
package org.latens.spark.internal.rows;

import org.jspecify.annotations.NullMarked;
