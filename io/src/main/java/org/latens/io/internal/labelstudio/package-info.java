/** Label Studio's JSON: its exports as tables and as checks, and tasks to import. Not API. */
@NullMarked
package org.latens.io.internal.labelstudio;

import org.jspecify.annotations.NullMarked;
