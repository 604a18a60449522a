package org.latens.io.internal.matrix;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.latens.core.InputException;
import org.latens.core.internal.Memory;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Source;

/** A MAT 7.3 file: HDF5 behind a 512-byte header, with every shape reversed. */
final class Mat73File implements MatVariables {
  private static final int SLICE_CELLS = 1 << 22;

  /** Deflate packs no tighter, so a larger claim is for data that the file does not hold. */
  private static final int MOST_DEFLATE = 1040;

  private interface Step<T> {
    T run() throws IOException;
  }

  private final Source source;
  private final HdfFile file;

  private Mat73File(Source source, HdfFile file) {
    this.source = source;
    this.file = file;
  }

  static boolean isOne(Source source) throws IOException {
    String start = new String(source.start(516), StandardCharsets.ISO_8859_1);
    return start.startsWith("\u0089HDF")
        || start.startsWith("\u0089HDF", 512)
        || start.startsWith("MATLAB 7.3");
  }

  static Mat73File open(Source source) throws IOException {
    return guarded(
        source,
        () -> {
          if (!source.isPacked()) {
            return new Mat73File(source, new HdfFile(source.path()));
          }
          try (InputStream in = source.open()) {
            Memory.require(
                "unpacking " + source.name(),
                3.0 * (double) in.transferTo(OutputStream.nullOutputStream()));
          }
          try (InputStream in = source.open()) {
            return new Mat73File(source, HdfFile.fromBytes(in.readAllBytes()));
          }
        });
  }

  @Override
  public List<Variable> list() {
    // A link could lead to another file, so none is followed.
    return guarded(
        source,
        () ->
            file.getChildren().values().stream()
                .filter(node -> !node.isLink() && !node.getName().startsWith("#"))
                .limit(Limits.ENTRIES)
                .map(Mat73File::describe)
                .toList());
  }

  @Override
  public ColumnStore read(Variable variable) {
    String job = "reading " + variable.describe() + " from " + source.name();
    return guarded(
        source,
        () -> {
          Node node = file.getChild(variable.name());
          return node instanceof Group group
              ? sparse(group, variable, job)
              : dense(checked(node), variable, job);
        });
  }

  @Override
  public List<String> texts(Variable variable) {
    return guarded(
        source,
        () -> {
          if (variable.kind() == Kind.TEXT) {
            return MatVariables.rows(
                integers(file.getChild(variable.name()), "reading " + source.name()), variable);
          }
          List<String> texts = new ArrayList<>();
          for (long address : (long[]) checked(file.getChild(variable.name())).getDataFlat()) {
            Node cell = file.getNodeByAddress(address);
            if (!"char".equals(attribute(cell, "MATLAB_class"))
                || cell.getAttribute("MATLAB_empty") != null) {
              return List.of();
            }
            int[] units = integers(cell, "reading " + source.name());
            texts.add(new String(units, 0, units.length));
          }
          return texts;
        });
  }

  @Override
  public void close() {
    file.close();
  }

  private static Variable describe(Node node) {
    Object matlabClass = attribute(node, "MATLAB_class");
    if (node instanceof Group group
        && attribute(node, "MATLAB_sparse") instanceof Number rows
        && group.getChild("jc") instanceof Dataset starts) {
      return new Variable(node.getName(), Kind.SPARSE, rows.longValue(), starts.getSize() - 1);
    }
    if (node instanceof Dataset data
        && data.getDimensionsAsLong().length == 2
        && node.getAttribute("MATLAB_empty") == null) {
      long[] shape = data.getDimensionsAsLong();
      boolean numbers =
          data.getJavaType().isPrimitive() || Number.class.isAssignableFrom(data.getJavaType());
      if (numbers) {
        Kind kind = "char".equals(matlabClass) ? Kind.TEXT : Kind.DENSE;
        return new Variable(
            node.getName(), "cell".equals(matlabClass) ? Kind.CELL : kind, shape[1], shape[0]);
      }
    }
    return new Variable(node.getName(), Kind.OTHER, 0, 0);
  }

  private ColumnStore dense(Dataset data, Variable variable, String job) {
    int rows = (int) variable.rows();
    int columns = (int) variable.columns();
    ColumnStore store = new ColumnStore(job, rows, columns);
    int step = Math.max(1, SLICE_CELLS / rows);
    for (int first = 0; first < columns; first += step) {
      int count = Math.min(step, columns - first);
      Object slice =
          count == columns
              ? data.getData()
              : data.getData(new long[] {first, 0}, new int[] {count, rows});
      for (Object column : (Object[]) slice) {
        for (int row = 0; row < rows; row++) {
          store.add(row, element(column, row));
        }
        store.endColumn();
      }
    }
    return store;
  }

  private ColumnStore sparse(Group group, Variable variable, String job) throws IOException {
    // A matrix of zeros has neither row indices nor values.
    Node indices = group.getChild("ir");
    int[] rows = indices == null ? new int[0] : integers(indices, job);
    Object values = indices == null ? new double[0] : checked(group.getChild("data")).getDataFlat();
    ColumnStore store = new ColumnStore(job, (int) variable.rows(), (int) variable.columns());
    int[] next = {0};
    SparseColumns.fill(
        store,
        integers(group.getChild("jc"), job),
        rows,
        () -> element(values, next[0]++),
        source,
        variable.name());
    return store;
  }

  private int[] integers(Node node, String job) {
    Dataset data = checked(node);
    // The library gives unsigned 64-bit numbers as BigIntegers.
    Memory.require(job, 90.0 * (double) data.getSize());
    Object values = data.getDataFlat();
    int[] integers = new int[Array.getLength(values)];
    for (int k = 0; k < integers.length; k++) {
      integers[k] = (int) element(values, k);
    }
    return integers;
  }

  private Dataset checked(Node node) {
    Dataset data = (Dataset) node;
    if (data.getSizeInBytes() / MOST_DEFLATE > source.mostBytes()) {
      throw source.error(
          data.getName()
              + " claims "
              + data.getSize()
              + " values, more than the file holds; save it again");
    }
    return data;
  }

  private static double element(Object array, int index) {
    return array instanceof double[] doubles
        ? doubles[index]
        : ((Number) Array.get(array, index)).doubleValue();
  }

  private static Object attribute(Node node, String name) {
    Attribute attribute = node.getAttribute(name);
    return attribute == null || attribute.isEmpty() ? "" : attribute.getData();
  }

  /** The library reports damage through any unchecked exception. */
  private static <T> T guarded(Source source, Step<T> step) {
    try {
      return step.run();
    } catch (IOException e) {
      throw source.unreadable(e);
    } catch (InputException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError e) {
      throw new InputException(
          source.name()
              + ": this MATLAB 7.3/HDF5 file is damaged, or uses a feature that Latens lacks; save it again with -v7",
          e);
    }
  }
}
