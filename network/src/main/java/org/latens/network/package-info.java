/** Learns which variables depend on each other directly, and the communities that they form. */
@NullMarked
package org.latens.network;

import org.jspecify.annotations.NullMarked;
