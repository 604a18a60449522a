/** The order of a fit's steps, and its resamples. */
@NullMarked
package org.latens.network.internal.job;

import org.jspecify.annotations.NullMarked;
