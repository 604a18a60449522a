/** Data-parallel training and cleaning. Not API. */
@NullMarked
package org.latens.spark.internal.training;

import org.jspecify.annotations.NullMarked;
