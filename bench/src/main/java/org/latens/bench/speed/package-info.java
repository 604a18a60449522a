/** Times Latens beside its peers, each in a process of its own. */
@NullMarked
package org.latens.bench.speed;

import org.jspecify.annotations.NullMarked;
