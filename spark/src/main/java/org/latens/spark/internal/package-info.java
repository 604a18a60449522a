/** Helpers that the stages and the commands share. Not API. */
@NullMarked
package org.latens.spark.internal;

import org.jspecify.annotations.NullMarked;
