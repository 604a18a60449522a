/** The order of steps around a method, and the list of methods. */
@NullMarked
package org.latens.labels.internal.job;

import org.jspecify.annotations.NullMarked;
