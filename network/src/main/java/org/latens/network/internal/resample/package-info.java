/** Fits repeated on resamples and subsamples. Not API. */
@NullMarked
package org.latens.network.internal.resample;

import org.jspecify.annotations.NullMarked;
