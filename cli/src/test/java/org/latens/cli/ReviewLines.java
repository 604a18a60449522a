package org.latens.cli;

/** Lines of a review.csv whose ids and labels have no comma. */
final class ReviewLines {
  private ReviewLines() {}

  /** The line with this typed into its empty verdict. */
  static String judged(String line, String verdict) {
    return line.replaceFirst("^(?:[^,]*,){3}", "$0" + verdict);
  }

  /** Only the id, the label and the verdict. */
  static String brief(String line) {
    return line.replaceFirst("^([^,]*,[^,]*),[^,]*(,[^,]*).*", "$1$2");
  }
}
