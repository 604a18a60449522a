/** The review app, driven as its page drives it. */
@NullMarked
package org.latens.bench.review;

import org.jspecify.annotations.NullMarked;
