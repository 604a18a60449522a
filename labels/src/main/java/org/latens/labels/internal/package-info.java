/** What every learning method is given and gives back. Not part of the public API. */
@NullMarked
package org.latens.labels.internal;

import org.jspecify.annotations.NullMarked;
