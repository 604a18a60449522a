package org.latens.bench.scoreboard;

import java.util.List;
import java.util.stream.Stream;
import org.latens.bench.claims.Trial;
import org.latens.bench.cleaning.LabelTrials;
import org.latens.bench.network.GeneratedNetworks;
import org.latens.bench.network.RealNetworks;
import org.latens.bench.network.TimeTrials;

/** Every trial, and those that the tests repeat. */
final class Trials {
  /** About three minutes, with every kind of claim and no set that is set aside. */
  static final List<String> SLICE =
      List.of(
          "labels: relex one",
          "labels: agnews, 250 rows",
          "labels: relex one, 250 rows",
          "labels: relex ratings, 250 rows",
          "labels: hausa",
          "labels: labelme",
          "labels: labelme ratings",
          "labels: convabuse",
          "labels: cifar10-official",
          "labels: mirflickr",
          "labels: birds",
          "labels: emotions gamma:100",
          "labels: plain",
          "labels: one class",
          "labels: clean labels",
          "labels: one class + unlabelled rows",
          "labels: one class + careless annotators",
          "labels: one class + outside scores",
          "network: bfi",
          "network: bfi, 250 rows",
          "network: hsq, 250 rows",
          "network: ability",
          "network: rse",
          "network: alarm",
          "network: amgut_shuffled",
          "weights: bfi",
          "weights: phqgad",
          "network: plain",
          "network: binary",
          "network: counts",
          "network: composition",
          "network: categories",
          "network: common cause",
          "network: autocorrelation",
          "network: ordinal + many rows",
          "network: ordinal + missing values",
          "network: the paper's, 256 rows, K given",
          "network: blocks, 15% in two",
          "network: blocks, binary",
          "time: diary + people who differ",
          "resamples: the example survey, 120 rows",
          "resamples: continuous + few rows",
          "differ: ordinal",
          "differ: floors in one group");

  private Trials() {}

  static List<Trial> all() {
    return Stream.of(
            LabelTrials.all(), RealNetworks.all(), GeneratedNetworks.all(), TimeTrials.all())
        .flatMap(List::stream)
        .toList();
  }

  static Trial named(String name) {
    return all().stream()
        .filter(trial -> trial.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no trial \"" + name + "\""));
  }
}
