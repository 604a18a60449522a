/** What every learning method is given and gives back. The methods are in the packages below. */
@NullMarked
package org.latens.labels.internal.methods;

import org.jspecify.annotations.NullMarked;
