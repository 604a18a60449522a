/** The data that both jobs take, and how a job is run. */
@NullMarked
package org.latens.core;

import org.jspecify.annotations.NullMarked;
