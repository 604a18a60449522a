package org.latens.bench.cleaning;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.latens.bench.Measured;
import org.latens.bench.Peers;
import org.latens.core.Matrix;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.study.Evaluation;
import org.latens.labels.study.Metric;
import org.latens.labels.study.Metrics;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Tags cooking's last questions from its first, beside a linear SVM. Most of its tags are rare. */
@Command(name = "rare-tags", mixinStandardHelpOptions = true)
public final class RareTagsBenchmark implements Callable<Integer> {
  private static final int TRAINED = 5000;
  private static final int TESTED = 2000;

  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new RareTagsBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path folder = data.resolve("labels/real");
    TaggedData all = RealLabels.table(folder, "cooking", "tags").data();
    TaggedData first = all.selectRows(IntStream.range(0, TRAINED).toArray());
    TaggedData last = all.selectRows(IntStream.range(all.rows() - TESTED, all.rows()).toArray());
    int[] counts = first.candidates().counts();
    int[] seen = IntStream.range(0, counts.length).filter(label -> counts[label] > 0).toArray();
    Cleaning cleaning =
        Cleaner.defaults().clean(first.withCandidates(first.candidates().selectLabels(seen)));
    Matrix scores = cleaning.tagger().predict(last.features(), Run.defaults());
    Evaluation result =
        Metrics.defaults()
            .evaluate(scores, cleaning.tagger().tag(scores), last.candidates().selectLabels(seen));
    int[] kept = cleaning.cleaned().counts();
    long dropped =
        IntStream.range(0, seen.length).filter(k -> counts[seen[k]] == 1 && kept[k] == 0).count();
    String file = folder.resolve("cooking.csv.gz").toString();
    List<String> peer =
        Measured.run(Peers.command("svm_tags.py", file, "" + TRAINED, "" + TESTED), 1).output();
    System.out.printf(
        Locale.ROOT,
        "Ranking average precision %.3f (SVM %s), macro F1 %.3f (%s); %d once-used tags dropped%n",
        result.get(Metric.AVERAGE_PRECISION),
        peer.get(0),
        result.get(Metric.MACRO_F1),
        peer.get(1),
        dropped);
    return 0;
  }
}
