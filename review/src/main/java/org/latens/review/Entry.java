package org.latens.review;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.export.internal.Fingerprint;

/** One line of the journal, apart from its time. */
sealed interface Entry {
  /**
   * News of one row.
   *
   * @param by the name of the file that it came from, or one of the constants here
   * @param row the row as it was seen
   * @param scope null if it stays as it is
   * @param labels those that could be named, for the check of a whole row
   * @param replaces whether the earlier entries under this id were about another row
   */
  record Change(
      String by,
      String id,
      Fingerprint row,
      Map<String, Answer> verdicts,
      @Nullable Scope scope,
      @Nullable Set<String> labels,
      boolean replaces)
      implements Entry {
    static final String APP = "app";
    static final String GOLD = "gold";
    static final String LIBRARY = "library";

    /** One source for all its exports, since each has a new name and repeats the one before. */
    static final String LABEL_STUDIO = "Label Studio";

    /** A column of the data held the verdict. */
    static final String COLUMN = "column";

    /** No verdict: the row's values changed and it was known again, or its labels are recorded. */
    static final String DATA = "data";

    Change(String by, String id, Fingerprint row, Map<String, Answer> said, @Nullable Scope scope) {
      this(by, id, row, said, scope, null, false);
    }

    Change replacing() {
      return new Change(by, id, row, verdicts, scope, labels, true);
    }

    Change among(Set<String> nameable) {
      return new Change(by, id, row, verdicts, scope, nameable, replaces);
    }

    @Override
    public Map<String, Object> fields() {
      Map<String, String> words = new LinkedHashMap<>();
      verdicts.forEach((label, answer) -> words.put(label, answer.word()));
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("by", by);
      fields.put("id", id);
      fields.put("verdicts", words);
      if (scope != null) {
        fields.put("checked", scope.word());
      }
      if (replaces) {
        fields.put("replaces", true);
      }
      fields.put("row", row.text());
      return fields;
    }
  }

  /** The folder's sheets were written, and show the first {@code entries} of the journal. */
  record Written(int entries) implements Entry {
    @Override
    public Map<String, Object> fields() {
      return Map.of("sheets_show", entries);
    }
  }

  Map<String, Object> fields();

  /** {@code labels} are those of the last line that listed any. */
  static Entry of(Map<String, @Nullable Object> fields, @Nullable Set<String> labels) {
    if (fields.get("sheets_show") instanceof Long entries) {
      return new Written(entries.intValue());
    }
    if (fields.get("by") instanceof String by
        && fields.get("id") instanceof String id
        && fields.get("row") instanceof String row
        && fields.get("verdicts") instanceof Map<?, ?> words) {
      return new Change(
          by,
          id,
          Fingerprint.parse(row),
          answers(words),
          fields.get("checked") instanceof String scope ? Scope.parse(scope) : null,
          labels,
          fields.containsKey("replaces"));
    }
    throw new InputException("an entry needs by, id, verdicts and row");
  }

  /** The answers in a JSON object of labels and words. */
  static Map<String, Answer> answers(Map<?, ?> words) {
    Map<String, Answer> answers = new LinkedHashMap<>();
    words.forEach(
        (label, word) -> answers.put(String.valueOf(label), Answer.parse(String.valueOf(word))));
    return answers;
  }
}
