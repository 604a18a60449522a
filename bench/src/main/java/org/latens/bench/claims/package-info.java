/** What Latens claims, and the terms in which a claim is held against the truth. */
@NullMarked
package org.latens.bench.claims;

import org.jspecify.annotations.NullMarked;
