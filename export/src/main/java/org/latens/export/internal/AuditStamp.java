package org.latens.export.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * What a line of audit.csv showed when it was printed, so that a person's edits can be told from
 * the line's age. It is stored in users' sheets, so the way it is computed cannot change. It starts
 * with a letter, which keeps a spreadsheet from taking it for a number.
 *
 * @param row the {@link #code} of the row's {@link Fingerprint#check}
 * @param labels the {@link #codeOfAll} of the labels that the person could name
 * @param tags the {@link #code} of each tag on the line
 */
public record AuditStamp(boolean isChecked, String row, String labels, List<String> tags) {
  public static final String COLUMN = "printed";

  private static final int DIGITS = 8;

  public static AuditStamp of(boolean isChecked, String check, String labels, List<String> tags) {
    return new AuditStamp(
        isChecked, code(check), labels, tags.stream().map(AuditStamp::code).toList());
  }

  /** The inverse of {@link #text()}; empty for any other text. */
  public static Optional<AuditStamp> parse(String text) {
    if (!text.matches("[yn][0-9a-f]{16,}") || text.length() % DIGITS != 1) {
      return Optional.empty();
    }
    List<String> codes =
        IntStream.range(0, text.length() / DIGITS)
            .mapToObj(k -> text.substring(1 + k * DIGITS, 1 + (k + 1) * DIGITS))
            .toList();
    return Optional.of(
        new AuditStamp(
            text.startsWith("y"), codes.get(0), codes.get(1), codes.subList(2, codes.size())));
  }

  public static String code(String text) {
    CRC32 sum = new CRC32();
    sum.update(text.getBytes(UTF_8));
    return HexFormat.of().toHexDigits((int) sum.getValue());
  }

  /** The same in any order. */
  public static String codeOfAll(Collection<String> names) {
    return code(names.stream().sorted().collect(Collectors.joining("\n")));
  }

  public String text() {
    return (isChecked ? "y" : "n") + row + labels + String.join("", tags);
  }
}
