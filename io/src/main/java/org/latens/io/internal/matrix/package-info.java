/** Binary files of matrices: MATLAB and NumPy. Not API. */
@NullMarked
package org.latens.io.internal.matrix;

import org.jspecify.annotations.NullMarked;
