/** From a table to the typed, checked and standardised data that every method reads. Not API. */
@NullMarked
package org.latens.network.internal.data;

import org.jspecify.annotations.NullMarked;
