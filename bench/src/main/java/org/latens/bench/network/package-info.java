/** The trials of the network's claims, and the power and speed of comparing groups. */
@NullMarked
package org.latens.bench.network;

import org.jspecify.annotations.NullMarked;
