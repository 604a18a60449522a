package org.latens.io;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.latens.io.internal.Archive;
import org.latens.io.internal.Format;
import org.latens.io.internal.Source;
import org.latens.io.internal.TextInput;
import org.latens.io.internal.labelstudio.LabelStudioFormat;
import org.latens.io.internal.matrix.MatFormat;
import org.latens.io.internal.matrix.NpyFormat;
import org.latens.io.internal.records.RecordFile;
import org.latens.io.internal.sheet.Sheet;
import org.latens.io.internal.sheet.Signatures;
import org.latens.io.internal.table.PictureFolder;
import org.latens.io.internal.table.TableFormat;
import org.latens.io.internal.tags.TagTable;
import org.latens.io.internal.text.ArffFormat;
import org.latens.io.internal.text.SvmFormat;

/** Tells a file's format from its content, and from its extension where the content is silent. */
final class Formats {
  private static final Set<String> SVM = Set.of("svm", "libsvm", "svmlight");
  private static final Set<String> TABLES = Set.of("csv", "tsv", "tab");

  private Formats() {}

  static Format of(Source source) throws IOException {
    if (source.parts().isEmpty()) {
      return PictureFolder.open(source);
    }
    String bytes = new String(source.start(16), StandardCharsets.ISO_8859_1);
    String extension = source.extension();
    if (NpyFormat.isOne(source)) {
      return new NpyFormat(source, TagTable::join);
    }
    if (bytes.matches("(?s)MATLAB \\d\\.\\d MAT-.*") || extension.equals("mat")) {
      return new MatFormat(source, TagTable::join);
    }
    if (extension.equals("npy")) {
      throw source.error("this is not a NumPy file; write it with numpy.save");
    }
    if (LabelStudioFormat.isOne(source)) {
      return new LabelStudioFormat(source);
    }
    if (Archive.isZip(source.start(4)) || RecordFile.isOne(source)) {
      return new TableFormat(Sheet.open(source));
    }
    Signatures.refuseOthers(source);
    String start = TextInput.start(source);
    if (extension.equals("arff") || ArffFormat.opens(start)) {
      return new ArffFormat(source);
    }
    if (SVM.contains(extension) || (!TABLES.contains(extension) && SvmFormat.opens(start))) {
      return new SvmFormat(source);
    }
    return new TableFormat(Sheet.open(source));
  }
}
