/**
 * Each option's one definition, for the command line, Spark's commands and docs/options.md.
 *
 * <p>A description ends in "(RANGE; default: VALUE)", from which the reference takes both. The
 * range is left out where the label tells it, as COLUMN and FILE do, and the default where it is
 * none. Spark refuses an option unless it is marked {@link OnSpark}. A file that Spark may read is
 * named by a String, since a Path would spoil {@code hdfs://host/file}.
 */
@NullMarked
package org.latens.options.internal;

import org.jspecify.annotations.NullMarked;
