package org.latens.bench.examples;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.latens.core.internal.Rng;

/**
 * An invented well-being survey: seven-point answers cut from a Gaussian graphical model with four
 * themes. Two items belong to two themes, one belongs to none, and some answers are missing.
 */
final class SyntheticSurvey {
  private static final int PEOPLE = 1500;
  private static final int SWEEPS = 60;
  private static final double PARTIAL_CORRELATION = 0.155;
  private static final double MISSING_RATE = 0.01;
  private static final String LONER = "likes_spicy_food";
  private static final List<String> REVERSED =
      List.of("feels_rested", "feels_calm", "feels_lonely", "controls_schedule");
  private static final Map<String, List<String>> THEMES = new LinkedHashMap<>();

  static {
    THEMES.put(
        "sleep",
        items(
            "lies_awake wakes_early restless_nights feels_rested naps nightmares racing_thoughts tired_at_work"));
    THEMES.put(
        "worry",
        items("worries feels_tense feels_calm irritable expects_worst panics racing_thoughts"));
    THEMES.put(
        "work",
        items(
            "overtime deadlines skips_breaks controls_schedule weekend_email backlog tired_at_work"));
    THEMES.put(
        "company",
        items(
            "sees_friends calls_family feels_lonely joins_clubs confides shares_meals helps_others"));
  }

  private SyntheticSurvey() {}

  static Map<String, String> files() {
    List<String> names =
        new ArrayList<>(THEMES.values().stream().flatMap(List::stream).distinct().toList());
    names.add(LONER);
    double[][] weights = weights(names);
    Rng rng = Rng.of(1, "survey");
    StringBuilder answers = new StringBuilder("id," + String.join(",", names) + "\n");
    for (int person = 1; person <= PEOPLE; person++) {
      String row =
          Arrays.stream(sample(weights, rng))
              .mapToObj(value -> answer(value, rng))
              .collect(Collectors.joining(","));
      answers.append(person).append(',').append(row).append('\n');
    }
    StringBuilder groups = new StringBuilder("variable,group\n");
    THEMES.forEach(
        (theme, items) -> items.forEach(item -> groups.append(item + "," + theme + "\n")));
    StringBuilder edges = new StringBuilder("from,to\n");
    for (int a = 0; a < names.size(); a++) {
      for (int b = a + 1; b < names.size(); b++) {
        if (weights[a][b] != 0) {
          edges.append(names.get(a)).append(',').append(names.get(b)).append('\n');
        }
      }
    }
    return Map.of(
        "survey.csv",
        answers.toString(),
        "survey-groups.csv",
        groups.toString(),
        "survey-edges.csv",
        edges.toString());
  }

  /** Each theme is a ring in which an item meets the two before it and the two after it. */
  private static double[][] weights(List<String> names) {
    double[][] weights = new double[names.size()][names.size()];
    for (List<String> items : THEMES.values()) {
      for (int i = 0; i < items.size(); i++) {
        for (int step = 1; step <= 2; step++) {
          String from = items.get(i);
          String to = items.get((i + step) % items.size());
          int sign = REVERSED.contains(from) == REVERSED.contains(to) ? 1 : -1;
          weights[names.indexOf(from)][names.indexOf(to)] = sign * PARTIAL_CORRELATION;
          weights[names.indexOf(to)][names.indexOf(from)] = sign * PARTIAL_CORRELATION;
        }
      }
    }
    return weights;
  }

  /** Gibbs sampling: given the rest, x_a is normal with mean sum_b w_ab x_b and variance 1. */
  private static double[] sample(double[][] weights, Rng rng) {
    double[] values = new double[weights.length];
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      for (int a = 0; a < values.length; a++) {
        double mean = 0;
        for (int b = 0; b < values.length; b++) {
          mean += weights[a][b] * values[b];
        }
        values[a] = mean + rng.nextGaussian();
      }
    }
    return values;
  }

  private static String answer(double value, Rng rng) {
    long point = Math.max(1, Math.min(7, Math.round(4 + 1.3 * value)));
    return rng.nextDouble() < MISSING_RATE ? "" : Long.toString(point);
  }

  private static List<String> items(String names) {
    return List.of(names.split(" "));
  }
}
