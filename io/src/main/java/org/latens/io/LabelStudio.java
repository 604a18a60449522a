package org.latens.io;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.latens.core.LabelSets;
import org.latens.io.internal.Selection;
import org.latens.io.internal.labelstudio.TaskWriter;

/** The way back from a {@link LabelFile} to the Label Studio project that it is an export of. */
public final class LabelStudio {
  /**
   * A row for a person to check.
   *
   * @param row its position in {@link LabelFile#data()}
   * @param fingerprint by which its verdicts will be known to be about this row
   * @param score the probability that {@code predicted} is right
   * @param asked the labels that an annotation rejects by leaving them off
   */
  public record Question(
      int row,
      String fingerprint,
      List<String> predicted,
      double score,
      List<String> asked,
      String reason) {}

  private final TaskWriter writer;
  private final Selection selection;

  LabelStudio(TaskWriter writer, Selection selection) {
    this.writer = writer;
    this.selection = selection;
  }

  /**
   * Whether someone has annotated a task that Latens wrote, so that the file holds verdicts too.
   */
  public boolean hasChecks() {
    return writer.hasAnnotatedCopies();
  }

  /** Whether a row has no annotation yet, or the project has a copy of it for review already. */
  public boolean isQueued(int row) {
    int task = selection.rows()[row];
    return writer.isQueued(task, selection.all().features().ids().get(task));
  }

  /**
   * Writes tasks to import, and leaves the stream open.
   *
   * @param single whether a row has one class
   */
  public void writeTasks(List<Question> questions, boolean single, OutputStream out)
      throws IOException {
    writer.write(questions.stream().map(this::copy).toList(), single, out);
  }

  /** Tags that {@link ReadOptions#withTopLabels} set aside stay ticked. */
  private TaskWriter.Copy copy(Question question) {
    int task = selection.rows()[question.row];
    LabelSets all = selection.all().candidates();
    List<String> setAside =
        Arrays.stream(all.row(task))
            .filter(label -> Arrays.binarySearch(selection.labels(), label) < 0)
            .mapToObj(all.names()::get)
            .toList();
    return new TaskWriter.Copy(
        task,
        selection.all().features().ids().get(task),
        question.fingerprint,
        Stream.concat(question.predicted.stream(), setAside.stream()).toList(),
        question.score,
        Stream.concat(question.asked.stream(), setAside.stream()).toList(),
        question.reason);
  }
}
