/** The named models, and their way from the Hugging Face hub into the cache. */
@NullMarked
package org.latens.encoder.internal.hub;

import org.jspecify.annotations.NullMarked;
