/** Tools to test a network method: simulated data with a known answer, scores, and the study. */
@NullMarked
package org.latens.network.study;

import org.jspecify.annotations.NullMarked;
