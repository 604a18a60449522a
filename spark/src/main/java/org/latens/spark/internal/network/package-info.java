/** Runs a network fit's sums and loops on executors. Not API. */
@NullMarked
package org.latens.spark.internal.network;

import org.jspecify.annotations.NullMarked;
