/** Both jobs on Apache Spark: ML stages for labels, and networks from a DataFrame. */
@NullMarked
package org.latens.spark;

import org.jspecify.annotations.NullMarked;
