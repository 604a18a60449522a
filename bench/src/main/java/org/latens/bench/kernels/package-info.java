/** The kernels under JMH. */
@NullMarked
package org.latens.bench.kernels;

import org.jspecify.annotations.NullMarked;
