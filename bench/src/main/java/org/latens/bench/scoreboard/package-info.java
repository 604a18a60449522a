/** Runs the trials of every claim, keeps their results, and writes them up. */
@NullMarked
package org.latens.bench.scoreboard;

import org.jspecify.annotations.NullMarked;
