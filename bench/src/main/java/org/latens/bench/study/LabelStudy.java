package org.latens.bench.study;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.bench.Generated;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.internal.Names;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.io.ReadOptions;
import org.latens.labels.study.Study;
import org.latens.labels.study.StudyData;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Runs the PARD study on the data that is at hand, and prints ours beside the published figures.
 */
@Command(name = "label-study", mixinStandardHelpOptions = true)
public final class LabelStudy implements Callable<Integer> {
  /** The paper's name for each data set, and its file. */
  private static final List<Map.Entry<String, String>> FILES =
      List.of(
          Map.entry("YeastBP", "YeastBP.mat"),
          Map.entry("YeastCC", "YeastCC.mat"),
          Map.entry("YeastMF", "YeastMF.mat"),
          Map.entry("corel5k", "corel5k.mat"),
          Map.entry("rcv1-s1", "rcv1-s1.mat"),
          Map.entry("Corel16k-s1", "Corel16k001.mat"));

  private static final List<String> GIVEN_TRUTH =
      List.of("fpml", "par-vls", "par-map", "pml-ni", "pml-md", "upml-hl", "upml-rl", "pard");
  private static final List<String> GIVEN_NONE = List.of("ridge", "joint", "auto");
  private static final String UNAIDED_PARD = "pard-unaided";

  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  @Option(names = "--published", description = "A CSV of data,gamma,metric,method,mean,sd.")
  private @Nullable Path published;

  @Option(names = "--work", description = "Where finished folds are kept, to resume from.")
  private Path work = Path.of("out/label-study");

  @Option(names = "--methods", split = ",", description = "Run only these methods.")
  private List<String> methods = new ArrayList<>();

  @Option(names = "--sets", split = ",", description = "Run only these data sets.")
  private List<String> sets = new ArrayList<>();

  @Option(names = "--folds", description = "Run only the first folds; 0 just prints the tables.")
  private int folds = 10;

  @Option(names = "--threads", description = "By default, one for each processor.")
  private int threads = Run.defaults().threads();

  @Option(names = "--page", description = "Put the tables into this page: docs/label-study.md.")
  private @Nullable Path page;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new LabelStudy()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    Published figures = published == null ? Published.none() : Published.read(published);
    List<String> all = Stream.concat(GIVEN_TRUTH.stream(), GIVEN_NONE.stream()).toList();
    List<String> known = Stream.concat(all.stream(), Stream.of(UNAIDED_PARD)).toList();
    methods.forEach(method -> Names.require("method", method, known));
    sets.forEach(
        set -> Names.require("data set", set, FILES.stream().map(Map.Entry::getKey).toList()));
    List<StudyData> everySet = FILES.stream().map(this::read).toList();
    List<StudyData> corel = everySet.stream().filter(set -> set.name().equals("corel5k")).toList();
    Run run = Run.defaults().withThreads(threads).withMonitor(new Log());
    List<String> chosen = all.stream().filter(method -> wanted(methods, method)).toList();
    if (folds > 0 && !chosen.isEmpty()) {
      List<StudyData> some = everySet.stream().filter(set -> wanted(sets, set.name())).toList();
      study(chosen).withFoldLimit(folds).run(some, run);
    }
    if (folds > 0 && wanted(methods, UNAIDED_PARD) && wanted(sets, "corel5k")) {
      unaidedPard().withFoldLimit(folds).run(corel, run);
    }
    String tables =
        new Tables(study(all).saved(everySet, run), figures)
            .markdown(unaidedPard().saved(corel, run));
    System.out.print(tables);
    if (page != null) {
      Generated.replaceTables(page, "label-study", tables);
    }
    return 0;
  }

  private static boolean wanted(List<String> only, String name) {
    return only.isEmpty() || only.contains(name);
  }

  private Study study(List<String> names) {
    Study study = Study.paper().withMethods(names).withCheckpoints(work);
    for (String name : names) {
      if (GIVEN_NONE.contains(name)) {
        study = study.withSelection(name, Study.Selection.CANDIDATES);
      }
    }
    return study;
  }

  /** PARD as a user runs it, with its own scaling and no true label, on the paper's folds. */
  private Study unaidedPard() {
    return Study.defaults()
        .withMethods(List.of("pard"))
        .withTopLabels(15)
        .withHeldOutShare(0.1)
        .withCheckpoints(work);
  }

  private StudyData read(Map.Entry<String, String> set) {
    Path path = data.resolve("labels").resolve(set.getValue());
    LabelFile file = DataFiles.readTagged(path, ReadOptions.defaults(), Monitor.SILENT);
    return StudyData.of(set.getKey(), file.data(), file.truth().orElse(file.data().candidates()));
  }

  private static final class Log implements Monitor {
    @Override
    public void notice(Notice notice) {
      System.err.println(notice);
    }

    @Override
    public void progress(String stage, long done, long total) {
      System.err.println(done + " of " + total + " " + stage);
    }
  }
}
