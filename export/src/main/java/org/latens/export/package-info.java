/**
 * Writes results to files: {@link org.latens.export.ResultFolder} for a folder with its report,
 * {@link org.latens.export.PredictionFile} and {@link org.latens.export.EvaluationFile} for single
 * files.
 */
@NullMarked
package org.latens.export;

import org.jspecify.annotations.NullMarked;
