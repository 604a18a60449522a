package org.latens.labels;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.data.Verified;
import org.latens.labels.internal.job.CrossFitting;
import org.latens.labels.internal.job.Fitting;
import org.latens.labels.internal.job.Methods;
import org.latens.labels.internal.methods.JudgingMethod;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.noise.LabelNetwork;
import org.latens.labels.internal.noise.ReviewOrder;
import org.latens.network.Network;

/** One run of the cleaner: train, judge every tag, and gather what follows from that. */
final class CleaningJob {
  private static final int FEW_ROWS = 100;

  private final TaggedData data;
  private final List<String> labels;
  private final Run run;
  private final List<String> notices = new CopyOnWriteArrayList<>();

  CleaningJob(TaggedData data, Run run) {
    this.data = data;
    this.labels = data.candidates().names();
    this.run = run.withMonitor(recording(run.monitor()));
  }

  Cleaning clean(Settings settings, Verdicts verdicts, double cut) {
    if (data.rows() < 2) {
      throw new InputException(
          "cleaning judges each row by the others, so it needs at least 2 rows, but there are "
              + data.rows());
    }
    Verified verified = verdicts.locate(data, run.monitor());
    Fitting.Encoded encoded = Fitting.encode(data, verified, null, run);
    JudgingMethod.Judged judged =
        Methods.named(settings.method()) instanceof JudgingMethod method
            ? method.fitAndJudge(encoded.training(), settings, run)
            : CrossFitting.fitAndJudge(encoded.training(), settings, run);
    Model model = Fitting.model(settings, encoded.encoder(), labels, judged.fit(), run);
    Targets posterior = judged.judgement().posterior();
    List<Cleaning.FalseRate> falseRates = LabelFalseRate.of(labels, posterior);
    warn(falseRates, posterior.tags());
    Optional<Network> network = LabelNetwork.fit(CleaningResult.kept(posterior, labels, cut), run);
    return new CleaningResult(
        data,
        posterior,
        new RankedTags(posterior, data.features().ids(), labels),
        cut,
        new Tagger(model),
        falseRates,
        suggestions(judged.judgement().reviewOrder()),
        network,
        verdicts,
        unused(verdicts, posterior.tags()),
        List.copyOf(notices));
  }

  private List<Cleaning.Suggestion> suggestions(List<ReviewOrder.Pick> picks) {
    List<Cleaning.Suggestion> suggestions = new ArrayList<>();
    for (ReviewOrder.Pick pick : picks) {
      String id = data.features().ids().get(pick.row());
      double value = pick.value() / picks.get(0).value();
      suggestions.add(new CleaningResult.SuggestedRow(pick.row(), id, value));
    }
    return List.copyOf(suggestions);
  }

  private void warn(List<Cleaning.FalseRate> falseRates, Tags tags) {
    if (data.rows() < FEW_ROWS) {
      run.monitor()
          .notice("with only " + data.rows() + " rows, trust the order of tags more than the cut");
    }
    int added =
        IntStream.range(0, data.rows())
            .map(row -> tags.candidates(row).length - data.candidates().size(row))
            .sum();
    if (added > 0) {
      run.monitor()
          .notice("labels that were not given but have the verdict yes are added: " + added);
    }
    long loose = falseRates.stream().filter(rate -> !rate.isPinnedDown()).count();
    if (loose > 0) {
      run.monitor()
          .notice(
              "the data cannot pin down the false rate of "
                  + loose
                  + " of "
                  + labels.size()
                  + " labels: false tags that imitate true ones show only in verdicts, so review"
                  + " the suggested rows");
    }
  }

  private Verdicts unused(Verdicts verdicts, Tags tags) {
    Map<String, Integer> rows = new HashMap<>();
    for (int row : tags.checkedRows()) {
      rows.put(data.features().ids().get(row), row);
    }
    Verdicts.Builder unused = Verdicts.builder();
    for (String id : verdicts.ids()) {
      Integer row = rows.get(id);
      List<String> judged =
          row == null
              ? List.of()
              : Arrays.stream(tags.candidates(row)).mapToObj(labels::get).toList();
      verdicts.row(id).entrySet().stream()
          .filter(verdict -> !judged.contains(verdict.getKey()))
          .forEach(verdict -> unused.add(id, verdict.getKey(), verdict.getValue()));
    }
    return unused.build();
  }

  private Monitor recording(Monitor monitor) {
    return new Monitor() {
      @Override
      public void notice(String message) {
        notices.add(message);
        monitor.notice(message);
      }

      @Override
      public void progress(String stage, long done, long total) {
        monitor.progress(stage, done, total);
      }
    };
  }
}
