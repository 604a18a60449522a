/** What all formats share: opening a file, limits, numbers and builders. Not API. */
@NullMarked
package org.latens.io.internal;

import org.jspecify.annotations.NullMarked;
