/** The reproduction of the PARD study. */
@NullMarked
package org.latens.bench.study;

import org.jspecify.annotations.NullMarked;
