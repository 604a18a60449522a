/** Pretrained sentence encoders, run by onnxruntime. */
@NullMarked
package org.latens.encoder.internal;

import org.jspecify.annotations.NullMarked;
