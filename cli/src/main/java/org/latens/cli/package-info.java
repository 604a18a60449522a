/** The command line. It parses options and moves files; it holds no statistics. */
@NullMarked
package org.latens.cli;

import org.jspecify.annotations.NullMarked;
