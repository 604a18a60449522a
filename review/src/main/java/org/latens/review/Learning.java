package org.latens.review;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.export.ResultFolder;
import org.latens.export.internal.Fingerprint;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Evidence;

/** Keeps the probabilities abreast of the verdicts, on a thread of its own. */
final class Learning implements AutoCloseable {
  private static final int SECONDS_BETWEEN_LOOKS = 2;

  private final ReviewFolder folder;
  private final Cleaner cleaner;
  private final Run run;
  private final Function<Cleaning, ResultFolder> results;
  private final AtomicReference<@Nullable String> stage = new AtomicReference<>();
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread worker = new Thread(task, "latens-review");
            worker.setDaemon(true);
            return worker;
          });
  private volatile Outlook outlook;
  private volatile String trouble = "";
  private volatile String trainingTrouble = "";

  /** Takes up the folder's result for this data, or else cleans. */
  Learning(ReviewFolder folder, Cleaner cleaner, Run run, Function<Cleaning, ResultFolder> results)
      throws IOException {
    this.folder = folder;
    this.cleaner = cleaner;
    this.run = run;
    this.results = results;
    Optional<Evidence> saved = savedEvidence();
    this.outlook = saved.isPresent() ? judge(saved.get()) : train(run);
    var unused =
        thread.scheduleWithFixedDelay(
            this::look, SECONDS_BETWEEN_LOOKS, SECONDS_BETWEEN_LOOKS, TimeUnit.SECONDS);
  }

  Outlook outlook() {
    return outlook;
  }

  /** Whether some verdicts have yet to reach the probabilities. */
  boolean isBehind() {
    return folder.standing().ledger().revision() != outlook.basis().ledger().revision();
  }

  /** What a retraining is doing, if there is one. */
  Optional<String> stage() {
    return Optional.ofNullable(stage.get());
  }

  /** Why the work in the background failed, or "". */
  String problem() {
    return trainingTrouble.isEmpty() ? trouble : trainingTrouble;
  }

  /** Verdicts that arrive during a judgement share the next one. */
  void judgeSoon() {
    thread.execute(this::look);
  }

  void retrainSoon() {
    if (stage.compareAndSet(null, "Training")) {
      trainingTrouble = "";
      thread.execute(
          () -> {
            trainingTrouble = attempt("The files were not written: ", this::retrain);
            stage.set(null);
          });
    }
  }

  /** Work under way finishes: an interrupt would close the files that it has open. */
  @Override
  public void close() {
    thread.shutdown();
    try {
      thread.awaitTermination(1, TimeUnit.HOURS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void look() {
    String unread = attempt("The folder could not be read: ", folder::refresh);
    String unjudged =
        attempt(
            "The probabilities could not be updated: ",
            () -> {
              if (isBehind()) {
                outlook = judge(outlook.cleaning().evidence());
              }
            });
    trouble = unread + unjudged;
  }

  private void retrain() throws IOException {
    folder.refresh();
    outlook =
        train(
            run.withMonitor(
                new Monitor() {
                  @Override
                  public void notice(Notice notice) {}

                  @Override
                  public void progress(String name, long done, long total) {
                    stage.set(
                        "Training: " + name + (total > 0 ? ", " + 100 * done / total + "%" : ""));
                  }
                }));
  }

  private Outlook train(Run heard) throws IOException {
    Standing basis = folder.standing();
    Cleaning cleaning = informed(basis).clean(folder.identity().data(), heard);
    folder.write(ReviewFolder.withEvidence(results.apply(cleaning), cleaning.evidence()), basis);
    return new Outlook(cleaning, basis, folder.identity());
  }

  private Outlook judge(Evidence evidence) {
    Standing basis = folder.standing();
    Cleaning cleaning = informed(basis).judge(evidence, run.withMonitor(Monitor.SILENT));
    return new Outlook(cleaning, basis, folder.identity());
  }

  private Cleaner informed(Standing basis) {
    return cleaner.withVerdicts(basis.verdicts()).withGold(basis.gold());
  }

  private Optional<Evidence> savedEvidence() {
    Path file = folder.path().resolve(ReviewFolder.EVIDENCE);
    try (InputStream in = Files.newInputStream(file)) {
      Evidence evidence = Evidence.load(in, folder.identity().data());
      // The evidence knows the ids and tags that it was made for, but not the features.
      Map<String, Fingerprint> rows = Printout.rowsIn(folder.path());
      if (rows.isEmpty()
          || !rows.entrySet().stream()
              .allMatch(row -> folder.identity().isUnchanged(row.getKey(), row.getValue()))) {
        return Optional.empty();
      }
      run.monitor().notice(Notice.choice("Going on from the result in the folder."));
      return Optional.of(evidence);
    } catch (IOException | InputException absentOrOfOtherData) {
      return Optional.empty();
    }
  }

  @FunctionalInterface
  private interface Step {
    void run() throws IOException;
  }

  private static String attempt(String opening, Step step) {
    try {
      step.run();
      return "";
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      return opening + (e.getMessage() == null ? e : e.getMessage()) + ". ";
    }
  }
}
