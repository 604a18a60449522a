package org.latens.io.internal.matrix;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The variables of a MATLAB file of either version. */
interface MatVariables extends Closeable {
  enum Kind {
    DENSE,
    SPARSE,
    CELL,
    /** A matrix of characters, with a text in each row. */
    TEXT,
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
          + (kind == Kind.CELL ? " (cells)" : kind == Kind.TEXT ? " (text)" : "");
    }
  }

  List<Variable> list();

  /** Reads a matrix whose shape is within the limits. */
  ColumnStore read(Variable variable) throws IOException;

  /** The texts of a cell array or a matrix of characters; empty if it holds anything else. */
  List<String> texts(Variable variable) throws IOException;

  /** The rows of a matrix of characters, which are stored by columns and padded with spaces. */
  static List<String> rows(int[] characters, Variable variable) {
    int rows = (int) variable.rows();
    List<String> texts = new ArrayList<>();
    for (int row = 0; row < rows && characters.length == rows * variable.columns(); row++) {
      StringBuilder text = new StringBuilder();
      for (int k = row; k < characters.length; k += rows) {
        text.appendCodePoint(characters[k]);
      }
      texts.add(text.toString().trim());
    }
    return texts;
  }
}
