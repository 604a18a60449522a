package org.latens.io.internal.cells;

import java.util.Set;
import java.util.regex.Pattern;
import org.latens.io.internal.ColumnNames;

/** What a column's name suggests, before any of its values is seen. */
public final class Headings {
  /** The usual names of a column of tags, in lower case. */
  public static final Set<String> OF_TAGS = Set.of("tags", "tag", "labels", "label", "candidates");

  /** What R and pandas call a column that had no name. */
  private static final Pattern ROW_NAMES =
      Pattern.compile(
          "(?i)|unnamed: ?\\d+(\\.\\d+)?|\\.\\.\\.\\d+|row[._ ]?names?|__index_level_\\d+__");

  /** Names that ids often have, but so do measurements. */
  private static final Pattern PERHAPS_ID =
      Pattern.compile(
          "(?i)#|x|v1|index|idx|key|no\\.?|nr\\.?|number|row|obs|case|record|name|sample|subject|participant|respondent|patient"
              + "|variable|feature|gene|probe|entrez|otu|taxon|(row|case|record|sample|subject|serial)[-_. ]?(no\\.?|nr|num|number|name)");

  /** What featureCounts, RSEM, kallisto and OTU tables say of a gene or taxon in numbers. */
  private static final Pattern ANNOTATION =
      Pattern.compile(
          "(?i)chr(om(osome)?)?(_name)?|seqnames?|strand|width|(tx|chrom|gene|exon)?[-_. ]?(start|end|stop)(_position)?|pos(ition)?"
              + "|((eff(ective)?|gene|transcript|exon)[-_. ]?)?length|entrez.*|(gene|tax(on)?|ncbi)[-_. ]?id|gc([-_. ]?content)?|confidence");

  private static final Pattern SPLIT =
      Pattern.compile(
          "(?i)(train|test)(ing)?|val(id(ation)?)?|dev|eval|hold.?out|unlabell?ed|unsupervised");

  private Headings() {}

  /** Whether this names a part of a data set, as train and test do. */
  public static boolean isSplit(String name) {
    return SPLIT.matcher(name).matches();
  }

  public static boolean isRowNames(String name) {
    return ROW_NAMES.matcher(name).matches();
  }

  /** Whether a first column of this name would hold the names of the rows. */
  public static boolean namesRows(String name) {
    return isRowNames(name) || mayIdentify(name);
  }

  public static boolean isAnnotation(String name) {
    return ANNOTATION.matcher(name).matches();
  }

  public static boolean mayIdentify(String name) {
    return ColumnNames.isId(name) || PERHAPS_ID.matcher(name).matches();
  }
}
