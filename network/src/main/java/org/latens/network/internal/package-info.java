/** The steps of a network fit and the types that pass between them. Not API. */
@NullMarked
package org.latens.network.internal;

import org.jspecify.annotations.NullMarked;
