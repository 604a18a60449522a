/** The label model without mean-field: exact sums within small communities of labels. */
@NullMarked
package org.latens.labels.internal.methods.joint;

import org.jspecify.annotations.NullMarked;
