/** How well Latens finds false tags, alone and with verdicts. */
@NullMarked
package org.latens.bench.cleaning;

import org.jspecify.annotations.NullMarked;
