/**
 * Not part of the public API. Each package uses only those before it: store, data, features, model,
 * noise, methods, job.
 */
@NullMarked
package org.latens.labels.internal;

import org.jspecify.annotations.NullMarked;
