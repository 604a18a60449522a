/** Judges learners: metrics, synthetic false tags, folds, and studies that combine them. */
@NullMarked
package org.latens.labels.study;

import org.jspecify.annotations.NullMarked;
