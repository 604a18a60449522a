/** Runs the command line on large generated files. */
@NullMarked
package org.latens.bench.scale;

import org.jspecify.annotations.NullMarked;
