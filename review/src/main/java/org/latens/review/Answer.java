package org.latens.review;

import java.util.Optional;

/** What is said of one tag. NONE is an empty cell or, as a change, a withdrawal. */
enum Answer {
  YES("yes"),
  NO("no"),
  NONE("withdrawn");

  private final String word;

  Answer(String word) {
    this.word = word;
  }

  static Answer of(boolean isTrue) {
    return isTrue ? YES : NO;
  }

  static Answer parse(String cell) {
    Optional<Boolean> verdict = VerdictWords.parse(cell);
    return verdict.map(Answer::of).orElse(NONE);
  }

  String word() {
    return word;
  }
}
