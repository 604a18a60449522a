/** The network of the labels. */
@NullMarked
package org.latens.labels.internal.graph;

import org.jspecify.annotations.NullMarked;
