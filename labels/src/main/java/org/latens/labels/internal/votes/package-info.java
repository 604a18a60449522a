/** Weighs the ratings of several annotators. */
@NullMarked
package org.latens.labels.internal.votes;

import org.jspecify.annotations.NullMarked;
