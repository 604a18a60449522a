/** Says why a tag is doubted, and which labels are mixed up. */
@NullMarked
package org.latens.labels.internal.explain;

import org.jspecify.annotations.NullMarked;
