/** The folder that keeps a person's verdicts on tags from one cleaning to the next. */
@NullMarked
package org.latens.review;

import org.jspecify.annotations.NullMarked;
