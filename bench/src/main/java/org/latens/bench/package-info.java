/** Benchmarks and reproductions. They are not shipped and stay out of CI. */
@NullMarked
package org.latens.bench;

import org.jspecify.annotations.NullMarked;
