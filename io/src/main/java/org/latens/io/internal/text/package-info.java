/** The text formats of multi-label research: ARFF, LIBSVM and Extreme Classification. Not API. */
@NullMarked
package org.latens.io.internal.text;

import org.jspecify.annotations.NullMarked;
