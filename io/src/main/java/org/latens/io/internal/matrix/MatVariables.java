package org.latens.io.internal.matrix;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** The variables of a MATLAB file of either version. */
interface MatVariables extends Closeable {
  enum Kind {
    DENSE,
    SPARSE,
    CELL,
    OTHER
  }

  /** A variable's name and shape, as MATLAB shows them. */
  record Variable(String name, Kind kind, long rows, long columns) {
    boolean isMatrix() {
      return (kind == Kind.DENSE || kind == Kind.SPARSE) && rows > 0 && columns > 0;
    }

    String describe() {
      return name
          + (kind == Kind.OTHER ? " (not a real matrix)" : " " + rows + "x" + columns)
          + (kind == Kind.CELL ? " (cells)" : "");
    }
  }

  List<Variable> list();

  /** Reads a matrix whose shape is within the limits. */
  ColumnStore read(Variable variable) throws IOException;

  /** The texts of a cell array; empty if it holds anything else. */
  List<String> texts(Variable variable) throws IOException;
}
