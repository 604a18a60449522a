package org.latens.network.internal.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The order of a rating scale's answers, from their English words or their numbers. */
final class Answers {
  /** One scale a line, from low to high. Commas part the answers that rank alike. */
  private static final List<Map<String, Integer>> LADDERS =
      """
      never, none of the time, at no time, not at all < almost never, hardly ever \
      < very rarely, very seldom < rarely, seldom, infrequently, a little of the time \
      < occasionally, once in a while < sometimes, some of the time, several days \
      < about half the time, half the time < fairly often, quite often, more than half the days \
      < often, frequently, a good bit of the time < usually, most of the time, mostly \
      < very often, very frequently < almost always, nearly always, nearly every day \
      < always, all of the time, all the time, constantly, every day
      never < yearly, once a year < less than monthly, less than once a month \
      < monthly, once a month < several times a month, a few times a month < weekly, once a week \
      < several times a week, a few times a week < daily, every day, once a day < several times a day
      none, absent, not at all < minimal, very mild < slight < mild < moderate < severe \
      < very severe < extreme
      terrible < very poor, very bad < poor, bad < below average < fair < average, okay, neutral \
      < above average < good < very good < excellent
      none < very low < low < medium, moderate, average, middle < high < very high
      much worse < worse < somewhat worse < the same, about the same, no change \
      < somewhat better < better < much better
      definitely not < no < probably not < maybe, might or might not < probably, probably yes \
      < yes < definitely, definitely yes
      """
          .lines()
          .map(Answers::ladder)
          .toList();

  /** What may stand before or after a word such as "agree" or "important", or alone. */
  private static final Map<String, Integer> DEGREES =
      ladder(
          "not at all, none < not < not very, not so, not too, not really, very little, hardly"
              + " < neutral, undecided, neither, uncertain < slightly, a little, a little bit, mildly"
              + " < somewhat, some, partly, tend to, rather < moderately, fairly, a moderate amount"
              + " < mostly, quite, quite a bit < < very, strongly, a lot, very much, much"
              + " < extremely, very strongly, a great deal < completely, totally, definitely");

  private static final int NEUTRAL = DEGREES.getOrDefault("neutral", 0);

  private static final List<String> LONGEST_DEGREE_FIRST =
      DEGREES.keySet().stream()
          .sorted(Comparator.comparing((String degree) -> -degree.length()).thenComparing(d -> d))
          .toList();

  private static final Map<String, String> OPPOSITES =
      Map.of(
          "disagree", "agree",
          "dissatisfied", "satisfied",
          "unlikely", "likely",
          "inaccurate", "accurate",
          "false", "true",
          "difficult", "easy",
          "oppose", "support",
          "negative", "positive");

  private static final Pattern NEGATED = Pattern.compile("(?:dis|un|in|im|ir)(.+)");

  private static final Set<String> NO_ANSWER =
      Set.of(
          "dont know",
          "do not know",
          "i dont know",
          "not sure",
          "unsure",
          "no opinion",
          "no answer",
          "not applicable",
          "does not apply",
          "prefer not to say",
          "prefer not to answer",
          "refused");

  /** As in "1 - Never", "(2)" or "18-24". */
  private static final Pattern NUMBERED = Pattern.compile("\\(?(-?\\d{1,9})\\b(.*)");

  private Answers() {}

  /**
   * A score for each of a column's texts if they form a scale, rising with the answer. It is NaN
   * for an answer such as "Don't know".
   */
  static Optional<double[]> scores(List<String> texts) {
    List<String> answers = texts.stream().filter(text -> !NO_ANSWER.contains(words(text))).toList();
    List<Function<String, Optional<Integer>>> readings = new ArrayList<>();
    if (texts.stream().allMatch(text -> text.matches("-?[\\d.,]+"))) {
      // Plain numbers arrive as text only when they were declared to be codes.
      return Optional.empty();
    }
    if (answers.stream().anyMatch(text -> words(text).isEmpty())
        && answers.stream().map(Answers::number).distinct().count() == answers.size()) {
      // Some answers are bare numbers, so the numbers are no mere codes of categories.
      readings.add(Answers::number);
    }
    LADDERS.forEach(ladder -> readings.add(text -> Optional.ofNullable(ladder.get(words(text)))));
    List<String> qualities = answers.stream().map(text -> Graded.of(text).quality).toList();
    qualities.stream()
        .map(quality -> OPPOSITES.getOrDefault(quality, quality))
        .filter(quality -> answers.size() > 2 || isGraded(answers, quality))
        .distinct()
        .forEach(quality -> readings.add(text -> Graded.of(text).score(quality)));
    for (Function<String, Optional<Integer>> reading : readings) {
      if (answers.stream().allMatch(text -> reading.apply(text).isPresent())
          && answers.stream().map(reading).distinct().count() > 1) {
        return Optional.of(
            texts.stream()
                .mapToDouble(t -> answers.contains(t) ? reading.apply(t).orElseThrow() : Double.NaN)
                .toArray());
      }
    }
    return Optional.empty();
  }

  /**
   * The answers such as "Don't know" at either end of an order, where their codes put them. One
   * inside it is a midpoint, and "Not sure" is the low end of "Very sure".
   */
  static List<String> outsideOf(List<String> order) {
    List<String> answers = order.stream().filter(text -> !NO_ANSWER.contains(words(text))).toList();
    if (answers.size() < 2) {
      return List.of();
    }
    int first = order.indexOf(answers.get(0));
    int last = order.lastIndexOf(answers.get(answers.size() - 1));
    List<String> asked =
        Stream.of("sure", "appl", "know")
            .filter(stem -> answers.stream().anyMatch(text -> words(text).contains(stem)))
            .toList();
    return Stream.concat(order.stream().limit(first), order.stream().skip(last + 1L))
        .filter(text -> asked.stream().noneMatch(words(text)::contains))
        .toList();
  }

  /** The one text, if any, without which three or more others would form a scale. */
  static Optional<String> stray(List<String> texts) {
    return texts.stream()
        .filter(
            text ->
                texts.size() > 3
                    && scores(texts.stream().filter(other -> !other.equals(text)).toList())
                        .isPresent())
        .findFirst();
  }

  /** Two plain words, such as "employed" and "unemployed", are no scale. */
  private static boolean isGraded(List<String> answers, String quality) {
    return OPPOSITES.containsValue(quality)
        || answers.stream()
            .anyMatch(
                text -> Graded.of(text).degree > 0 && !words(text).equals(Graded.of(text).quality));
  }

  /** An answer as a degree, which is 0 if neutral, of a quality, which may be left unsaid. */
  private record Graded(int degree, String quality) {
    static Graded of(String text) {
      String words = words(text);
      if (words.startsWith("neither ")) {
        return new Graded(0, "");
      }
      for (String degree : LONGEST_DEGREE_FIRST) {
        int rank = DEGREES.getOrDefault(degree, 0) - NEUTRAL;
        if (words.equals(degree) || words.startsWith(degree + " ")) {
          return new Graded(rank, words.substring(degree.length()).strip());
        }
        if (words.endsWith(" " + degree)) {
          return new Graded(rank, words.substring(0, words.length() - degree.length()).strip());
        }
      }
      return new Graded(DEGREES.getOrDefault("", 0) - NEUTRAL, words);
    }

    Optional<Integer> score(String scale) {
      if (quality.isEmpty() || quality.equals(scale)) {
        return Optional.of(degree);
      }
      Matcher negated = NEGATED.matcher(quality);
      boolean opposite =
          scale.equals(OPPOSITES.get(quality))
              || (negated.matches() && scale.equals(negated.group(1)));
      return opposite ? Optional.of(-degree) : Optional.empty();
    }
  }

  private static Optional<Integer> number(String text) {
    Matcher numbered = NUMBERED.matcher(text.strip());
    return numbered.matches() ? Optional.of(Integer.valueOf(numbered.group(1))) : Optional.empty();
  }

  /** The text's words in lower case, without numbers and punctuation. */
  private static String words(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("['’]", "").replaceAll("\\P{L}+", " ").strip();
  }

  private static Map<String, Integer> ladder(String line) {
    Map<String, Integer> ranks = new HashMap<>();
    String[] steps = line.split("<", -1);
    for (int step = 0; step < steps.length; step++) {
      int rank = step;
      Arrays.stream(steps[step].split(",", -1)).forEach(answer -> ranks.put(answer.strip(), rank));
    }
    return ranks;
  }
}
