/** Networks over time: a multilevel autoregression of lag 1. Not API. */
@NullMarked
package org.latens.network.internal.time;

import org.jspecify.annotations.NullMarked;
