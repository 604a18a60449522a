package org.latens.network.internal.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Memory;
import org.latens.network.Differences;
import org.latens.network.Network;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Checks;
import org.latens.network.internal.data.Groups;
import org.latens.network.internal.differ.FoundDifferences;
import org.latens.network.internal.differ.LagPermutations;
import org.latens.network.internal.differ.Permutations;
import org.latens.network.internal.time.Diary;
import org.latens.network.internal.time.Innovations;
import org.latens.network.internal.time.Panel;
import org.latens.network.internal.time.TimeEstimate;

/** One comparison of networks over time: each group has its own means and trends. */
public final class TimeGroupPipeline {
  private final List<Notice> notices = Collections.synchronizedList(new ArrayList<>());
  private final Map<String, Panel> panels = new LinkedHashMap<>();
  private final String by;
  private final Settings settings;
  private final Run run;
  private final Diary diary;

  public TimeGroupPipeline(Table table, String by, Settings settings, Run run) {
    this.by = by;
    this.settings = settings;
    this.run = run.withMonitor(Pipeline.recording(run.monitor(), notices));
    Pipeline.check(settings);
    Groups.requireOwnColumn(table, by, settings);
    diary = new Diary(table, List.of(by), settings, this.run);
    int size = diary.variables.size();
    Memory.require(
        settings.permutations() + " permutations of " + size + " variables",
        1.5 * Float.BYTES * size * size * settings.permutations());
    Groups.members(diary.table, by, settings, this.run.monitor())
        .forEach(
            (name, rows) -> {
              try {
                panels.put(name, diary.panel(rows));
              } catch (InputException refused) {
                throw new InputException(
                    Message.of("in group \"%s\", %s", name, Message.from(refused)), refused);
              }
            });
  }

  public Differences compare() {
    Panel all = panels.values().stream().reduce(Panel::above).orElseThrow();
    Innovations together = Innovations.of(all, run.threads());
    Checks.reportTypes(together, all.rows(), run.monitor());
    TimeEstimate.report(together, run.monitor());
    Network pooled =
        GroupPipeline.fit(
            together, diary.variables, all.rows(), settings.withResamples(0), "all groups", run);
    Map<String, Network> networks = new LinkedHashMap<>();
    panels.forEach(
        (name, panel) -> {
          Innovations data = Innovations.of(panel, run.threads());
          Network network =
              GroupPipeline.fit(
                  data, diary.variables, panel.rows(), settings, '"' + name + '"', run);
          networks.put(name, network);
          network.notices().stream()
              .filter(notice -> !notices.contains(notice))
              .toList()
              .forEach(notice -> run.monitor().notice(notice.from("Group \"" + name + "\"")));
        });
    Map<List<String>, Permutations.Result> same = new LinkedHashMap<>();
    Map<List<String>, Permutations.Result> lagged = new LinkedHashMap<>();
    List<Map.Entry<String, Panel>> groups = List.copyOf(panels.entrySet());
    for (int i = 0; i < groups.size(); i++) {
      Map.Entry<String, Panel> a = groups.get(i);
      for (Map.Entry<String, Panel> b : groups.subList(i + 1, groups.size())) {
        String names = "\"%s\" and \"%s\"".formatted(a.getKey(), b.getKey());
        LagPermutations.Results tests =
            new LagPermutations(names, a.getValue(), b.getValue(), run)
                .run(pooled, settings.groups(), settings.permutations());
        same.put(List.of(a.getKey(), b.getKey()), tests.contemporaneous());
        lagged.put(List.of(a.getKey(), b.getKey()), tests.temporal());
      }
    }
    return new FoundDifferences(
        by,
        Collections.unmodifiableMap(networks),
        pooled,
        FoundDifferences.contrasts(same, networks),
        FoundDifferences.contrasts(lagged, networks),
        settings.permutations(),
        same.values().stream().anyMatch(test -> test.pairs() > 0),
        List.copyOf(notices));
  }
}
