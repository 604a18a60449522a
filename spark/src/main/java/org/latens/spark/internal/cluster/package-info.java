/** Moves values between the driver and its executors, in a fixed order. Not API. */
@NullMarked
package org.latens.spark.internal.cluster;

import org.jspecify.annotations.NullMarked;
