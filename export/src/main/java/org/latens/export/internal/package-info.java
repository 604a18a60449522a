/** What the reports share with the review app. Not API. */
@NullMarked
package org.latens.export.internal;

import org.jspecify.annotations.NullMarked;
