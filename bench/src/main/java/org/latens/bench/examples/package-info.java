/** Generates the bundled synthetic examples. */
@NullMarked
package org.latens.bench.examples;

import org.jspecify.annotations.NullMarked;
