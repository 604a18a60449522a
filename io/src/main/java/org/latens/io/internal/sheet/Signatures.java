package org.latens.io.internal.sheet;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import org.latens.core.Message;
import org.latens.io.internal.Source;
import org.latens.io.internal.TextInput;

/** Names the files that are not tables of text, which would otherwise be read as nonsense. */
public final class Signatures {
  private record Known(Pattern start, String advice) {
    Known(String start, String advice) {
      this(Pattern.compile(start, Pattern.DOTALL), advice);
    }
  }

  private static final List<Known> KNOWN =
      List.of(
          new Known(
              "\\xd0\\xcf\\x11\\xe0",
              "an old or password-protected Excel workbook; save it as .xlsx or .csv"),
          new Known("ARROW1\\x00", "an Arrow file; save it as Parquet or CSV"),
          new Known(
              "BZh\\d1AY|\\xfd7zXZ|\\x28\\xb5\\x2f\\xfd|7z\\xbc\\xaf|Rar!\\x1a|.{257}ustar",
              "an archive other than gzip or zip; unpack it first"),
          new Known(
              "\\x1f\\x8b|PK\\x03\\x04",
              "an archive or workbook inside an archive; unpack it first"),
          new Known("RD[XA][23]\\n|X\\n\\x00", "an R data file; save it with write.csv"),
          new Known("\\x89HDF", "an HDF5 file that MATLAB did not write; save it as CSV or .npy"),
          new Known("\\$FL[23]|<stata_dta>", "an SPSS or Stata file; save it as CSV"),
          new Known("%PDF-", "a PDF; export the table as CSV"),
          new Known(
              "version https://git-lfs", "a Git LFS pointer; fetch the data with git lfs pull"),
          new Known(
              "(?i)\\s*+<(\\?xml|!doctype|html)",
              "an XML or HTML page, not a table; save the table as CSV"));

  private Signatures() {}

  static void requireText(Source source) throws IOException {
    refuseOthers(source);
    // Some exports pad a few cells with zeros, and logs hold the odd escape.
    String text = TextInput.start(source);
    long controls = text.chars().filter(c -> c < ' ' && !Character.isWhitespace(c)).count();
    if (text.indexOf('\0') >= 0 && controls > text.length() / 20) {
      throw source.error(
          Message.of(
              "this is a binary file of a kind that Latens does not read; save it as CSV, or if it is text, name its `encoding`"));
    }
  }

  /** Refuses the kinds of file that Latens knows but does not read. */
  public static void refuseOthers(Source source) throws IOException {
    String start = new String(source.start(512), StandardCharsets.ISO_8859_1);
    for (Known known : KNOWN) {
      if (known.start().matcher(start).lookingAt()) {
        throw source.error("this is " + known.advice());
      }
    }
  }
}
