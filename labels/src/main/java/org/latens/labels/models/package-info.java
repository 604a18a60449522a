/** The pretrained models that Latens knows by name. */
@NullMarked
package org.latens.labels.models;

import org.jspecify.annotations.NullMarked;
