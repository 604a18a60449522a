/** Measures the accuracy of network fits. */
@NullMarked
package org.latens.bench.network;

import org.jspecify.annotations.NullMarked;
