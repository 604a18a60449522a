/** Tells the features of a tagged table from the columns that its labelling left behind. */
@NullMarked
package org.latens.io.internal.roles;

import org.jspecify.annotations.NullMarked;
