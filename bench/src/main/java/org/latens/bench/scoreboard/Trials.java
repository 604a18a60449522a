package org.latens.bench.scoreboard;

import java.util.List;
import java.util.stream.Stream;
import org.latens.bench.claims.Trial;
import org.latens.bench.cleaning.LabelTrials;
import org.latens.bench.network.GeneratedNetworks;
import org.latens.bench.network.RealNetworks;

/** Every trial, and those that the tests repeat. */
final class Trials {
  /** About three minutes, with every kind of claim and no set that is set aside. */
  static final List<String> SLICE =
      List.of("labels: relex one", "labels: plain", "network: ordinal + many rows");

  private Trials() {}

  static List<Trial> all() {
    return Stream.of(LabelTrials.all(), RealNetworks.all(), GeneratedNetworks.all())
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
