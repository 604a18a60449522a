/** The EM algorithm of Sun, Wang and Xu (2015). Not API. */
@NullMarked
package org.latens.network.internal.em;

import org.jspecify.annotations.NullMarked;
