/** The commands for spark-submit. Their options are a contract; these classes are not API. */
@NullMarked
package org.latens.spark.submit;

import org.jspecify.annotations.NullMarked;
