package org.latens.io.internal.tags;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Notice;
import org.latens.io.internal.ClassCodes;
import org.latens.io.internal.cells.Spellings;
import org.latens.io.internal.typing.MissingCodes;

/**
 * How a column spells its tags, learnt from all its cells. What one part of a cluster learns merges
 * with what the next does.
 */
public final class TagSpelling implements Serializable {
  private static final long serialVersionUID = 1;

  /** In order of preference, since names are likelier to hold a comma than a semicolon. */
  private static final String SEPARATORS = ";|\n,";

  /** These join tags in some files, and words in many more. */
  private static final String OTHER_JOINERS = " \t/#+&\u3001\uff0c\uff1b";

  /** No cell holds this. */
  private static final char NO_SEPARATOR = '\uffff';

  private static final Pattern SET = Pattern.compile("(?i)1(\\.0*)?|true");
  private static final Pattern CLEAR = Pattern.compile("(?i)0(\\.0*)?|false");

  private final MissingCodes missing;
  private final @Nullable Character given;
  private final boolean rated;
  private final boolean[] seen = new boolean[SEPARATORS.length()];
  private boolean allBracketed = true;
  private boolean certainlyLists;
  private boolean nested;

  /** A cell that shows how the column prints a list; empty if none is one. */
  private String example = "";

  /** The length of every list if each is a 0 or 1 for every label; 0 before the first; else -1. */
  private int flags;

  /** How such lists spell 1 and 0. Empty until one does. */
  private String set = "";

  private String clear = "";
  private boolean spaced;
  private boolean single;
  private boolean named;

  /**
   * @param missing the user's own spellings of a missing value
   * @param separator null to find it
   * @param rated whether each annotator has a column, where NA is how R and pandas write no rating
   */
  public TagSpelling(List<String> missing, @Nullable Character separator, boolean rated) {
    this.missing = new MissingCodes(missing);
    this.given = separator;
    this.rated = rated;
  }

  /** Takes each cell as one name, unless the user named a separator. */
  void expectOneTagToACell() {
    single = true;
  }

  /** Takes each cell, or each item of a stored list, as the name of a class, whatever it spells. */
  public void expectClassNames() {
    single = true;
    named = true;
    flags = -1;
  }

  /** Learns from a cell. A {@code stored} one is a list or an object of the file's, as JSON. */
  public void add(String cell, boolean stored) {
    boolean bracketed = TagLists.isBracketed(cell);
    if (stored && !bracketed) {
      throw InputException.of("this is a list of lists; save the tags as a list of names");
    }
    if (isNone(cell)) {
      return;
    }
    nested |= stored;
    certainlyLists |= nested || TagLists.isObject(cell);
    example = bracketed && example.length() <= 2 ? cell : example;
    if (flags >= 0) {
      addFlags(bracketed ? TagLists.items(cell) : List.of());
    }
    // R prints a list of one without its c().
    allBracketed &= bracketed || !TagLists.needsBrackets(cell);
    for (int k = 0; k < seen.length; k++) {
      seen[k] |= cell.indexOf(SEPARATORS.charAt(k)) >= 0;
    }
    spaced |= cell.contains(separator() + " ");
  }

  /** Learns what was learnt from later cells. */
  public TagSpelling merge(TagSpelling later) {
    for (int k = 0; k < seen.length; k++) {
      seen[k] |= later.seen[k];
    }
    allBracketed &= later.allBracketed;
    certainlyLists |= later.certainlyLists;
    nested |= later.nested;
    example =
        later.example.length() > example.length() && example.length() <= 2
            ? later.example
            : example;
    flags = flags == 0 || flags == later.flags ? later.flags : later.flags == 0 ? flags : -1;
    set = set.isEmpty() ? later.set : set;
    clear = clear.isEmpty() ? later.clear : clear;
    spaced |= later.spaced && later.separator() == separator();
    return this;
  }

  /** Says so if each list has a 0 or 1 for every label. */
  public Optional<Notice> ofFlags() {
    return flags <= 0
        ? Optional.empty()
        : Optional.of(
            Notice.choice(
                "read each list of %s zeros and ones as the labels 0 to %s", flags, flags - 1));
  }

  public List<String> names(String cell) {
    if (isNone(cell)) {
      return List.of();
    }
    if (!usesBrackets()) {
      return TagLists.split(cell, separator());
    }
    List<String> items = TagLists.isBracketed(cell) ? TagLists.items(cell) : List.of(cell);
    if (items.size() == 1 && missing.contains(items.get(0))) {
      return List.of();
    }
    return flags <= 0
        ? items
        : IntStream.range(0, flags)
            .filter(k -> SET.matcher(items.get(k)).matches())
            .mapToObj(String::valueOf)
            .toList();
  }

  /** A cell with other tags, in the form that it had. */
  public String rewritten(String cell, List<String> tags, ClassCodes codes) {
    List<String> before = codes.read(names(cell));
    if (before.containsAll(tags) && tags.containsAll(before)) {
      return cell;
    }
    List<String> after =
        new ArrayList<>(before.stream().distinct().filter(tags::contains).toList());
    tags.stream().filter(tag -> !before.contains(tag)).forEach(after::add);
    return spelt(cell, new ArrayList<>(codes.written(after)));
  }

  /** Whether the file stores lists, and not texts that spell them. */
  boolean isNested() {
    return nested;
  }

  /**
   * The characters that would suggest that a name is several; none if names are certainly apart.
   */
  String doubtfulJoiners() {
    if (named || usesBrackets() || given != null) {
      return "";
    }
    return single ? ";|" : separator() == NO_SEPARATOR ? OTHER_JOINERS : ";|,";
  }

  char separator() {
    for (int k = 0; k < seen.length && given == null && !single; k++) {
      if (seen[k]) {
        return SEPARATORS.charAt(k);
      }
    }
    return given == null ? NO_SEPARATOR : given;
  }

  private void addFlags(List<String> items) {
    flags = items.size() > 1 && (flags == 0 || flags == items.size()) ? items.size() : -1;
    for (String item : items) {
      if (SET.matcher(item).matches()) {
        set = set.isEmpty() ? item : set;
      } else if (CLEAR.matcher(item).matches()) {
        clear = clear.isEmpty() ? item : clear;
      } else {
        flags = -1;
      }
    }
  }

  private String spelt(String cell, List<String> after) {
    if (!usesBrackets()) {
      char separator = separator() == NO_SEPARATOR ? ';' : separator();
      after.replaceAll(
          tag -> !named && TagLists.split(tag, separator).size() > 1 ? '"' + tag + '"' : tag);
      return String.join(separator + (spaced ? " " : ""), after);
    }
    if (flags > 0) {
      List<String> items =
          IntStream.range(0, flags).mapToObj(k -> flag(after.contains("" + k))).toList();
      return isQuoted() ? TagLists.like(example, items) : items.toString();
    }
    return TagLists.like(TagLists.isBracketed(cell) && cell.length() > 2 ? cell : example, after);
  }

  private String flag(boolean on) {
    String own = on ? set : clear;
    return own.isEmpty() ? Spellings.flag(on, on ? clear : set) : own;
  }

  private boolean isNone(String cell) {
    return cell.isEmpty()
        || cell.equals("character(0)")
        || missing.contains(cell)
        || (rated && Spellings.isMissing(cell));
  }

  private boolean isQuoted() {
    return example.contains("'") || example.contains("\"");
  }

  private boolean usesBrackets() {
    boolean lists = single ? isQuoted() : !example.isEmpty();
    return named ? nested : certainlyLists || (lists && allBracketed && given == null);
  }
}
