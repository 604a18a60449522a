package org.latens.review;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.latens.export.internal.AuditStamp;

/** The labels that an audit sheet's cells and stamps can mean: those of its printing, or of now. */
final class AuditNames {
  private final Set<String> all = new HashSet<>();
  private final Map<String, String> labelByCode = new HashMap<>();
  private final Map<String, Set<String>> labelsByCode = new HashMap<>();
  private final Respelling respelling;
  private final boolean hasZeros;

  AuditNames(List<AuditLine> lines, Set<String> printed, Set<String> present) {
    for (Set<String> names : List.of(printed, present)) {
      all.addAll(names);
      labelsByCode.put(AuditStamp.codeOfAll(names), names);
    }
    all.forEach(label -> labelByCode.put(AuditStamp.code(label), label));
    respelling = new Respelling(List.copyOf(all));
    hasZeros = lines.stream().anyMatch(line -> Respelling.hasSpareZeros(line.cells().get("tags")));
  }

  Set<String> all() {
    return all;
  }

  /** The labels of the data that a line was printed for, if they are still known. */
  Optional<Set<String>> nameable(AuditStamp stamp) {
    return Optional.ofNullable(labelsByCode.get(stamp.labels()));
  }

  /** The tags that a line was printed with. One whose name is forgotten goes by its code. */
  Set<String> shown(AuditLine line, AuditStamp stamp) {
    Map<String, String> typed = new HashMap<>();
    line.tags(all::contains).forEach(tag -> typed.put(AuditStamp.code(tag), tag));
    return stamp.tags().stream()
        .map(code -> typed.getOrDefault(code, labelByCode.getOrDefault(code, code)))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** A lone tag that has lost its zeros is the one label that it can have been. */
  Set<String> typed(AuditLine line, Set<String> shown) {
    List<String> meanings = meanings(line);
    return new LinkedHashSet<>(
        meanings.size() == 1 && all.contains(meanings.get(0))
            ? meanings
            : line.tags(name -> all.contains(name) || shown.contains(name)));
  }

  /** The typed names that are no label's, or that a spreadsheet may have made of another's. */
  List<String> unclear(AuditLine line, Set<String> shown) {
    List<String> meanings = meanings(line);
    List<String> meant = meanings.stream().filter(shown::contains).toList();
    return typed(line, shown).stream()
        .filter(
            tag ->
                !(all.contains(tag) || shown.contains(tag))
                    || (meanings.size() > 1 && !meant.equals(List.of(tag))))
        .toList();
  }

  boolean isAsPrinted(AuditLine line) {
    List<String> codes = line.tags(all::contains).stream().map(AuditStamp::code).toList();
    return line.stamp().map(then -> !then.isChecked() && then.tags().equals(codes)).orElse(true);
  }

  private List<String> meanings(AuditLine line) {
    return hasZeros ? List.of() : respelling.meanings(line.cells().get("tags"));
  }
}
