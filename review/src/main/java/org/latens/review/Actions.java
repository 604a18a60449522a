package org.latens.review;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.review.LocalServer.Reply;

/** What the app's page can ask of its server. */
final class Actions {
  private static final int SIMILAR_ROWS = 4;

  private final ReviewFolder folder;
  private final RowIdentity identity;
  private final List<Column.Text> context;
  private final Learning learning;
  private final Queues queues;
  private final CompletableFuture<SimilarRows> similar;

  Actions(ReviewFolder folder, List<Column.Text> context, Learning learning) {
    this.context = context;
    this.folder = folder;
    this.identity = folder.identity();
    this.learning = learning;
    this.queues = new Queues(identity, context, learning.outlook().cleaning().auditOrder());
    this.similar = CompletableFuture.supplyAsync(() -> new SimilarRows(identity.data().features()));
  }

  Map<String, LocalServer.Action> byName() {
    return Map.of(
        "next", this::next,
        "similar", this::similar,
        "save", this::save,
        "status", request -> Reply.ok(status()),
        "retrain", request -> retrain());
  }

  private Reply next(Map<String, @Nullable Object> request) {
    BitSet passed = new BitSet();
    if (request.get("passed") instanceof List<?> rows) {
      rows.forEach(row -> passed.set(row(row)));
    }
    String queue = text(request, "queue");
    if (queue.isEmpty()) {
      queue = firstQueue();
    }
    Queues.View view =
        new Queues.View(
            queue, identity.label(text(request, "label")), text(request, "query"), passed);
    RowViews views = views();
    Queues.Next next = queues.next(view, views.standing(), views.outlook());
    int row = request.get("row") == null ? next.row() : row(request.get("row"));
    return Reply.ok(
        Map.of(
            "queue",
            queue,
            "row",
            row < 0 ? false : views.full(row),
            "left",
            next.left(),
            "status",
            status()));
  }

  /** The queue of the last row saved, or for a new review the audit. */
  private String firstQueue() {
    Scope last =
        folder
            .standing()
            .ledger()
            .changes()
            .map(Entry.Change::scope)
            .filter(scope -> scope != null && scope != Scope.TAGS)
            .reduce(Scope.AUDIT, (earlier, later) -> later);
    return last == Scope.AUDIT ? "audit" : "doubtful";
  }

  private Reply similar(Map<String, @Nullable Object> request) {
    List<Integer> rows = similar.join().nearest(row(request.get("row")), SIMILAR_ROWS);
    return Reply.ok(Map.of("rows", rows.stream().map(views()::brief).toList()));
  }

  /** A row is saved only over the revision that the page showed. */
  private Reply save(Map<String, @Nullable Object> request) {
    int row = row(request.get("row"));
    String id = identity.data().features().ids().get(row);
    if (!id.equals(request.get("id"))
        || !(request.get("revision") instanceof Long revision)
        || !(request.get("verdicts") instanceof Map<?, ?> words)) {
      throw new InputException("saving needs a row with its id, revision and verdicts");
    }
    Map<String, Answer> verdicts = Entry.answers(words);
    if (verdicts.keySet().stream().anyMatch(label -> identity.label(label) < 0)) {
      throw new InputException("a verdict names a label that the data lacks");
    }
    Scope scope = Scope.parse(text(request, "checked"));
    Entry.Change change =
        new Entry.Change(Entry.Change.APP, id, identity.now(id), verdicts, scope)
            .among(identity.labels());
    boolean[] isCurrent = {false};
    try {
      Standing after =
          folder.record(
              now -> {
                isCurrent[0] = now.row(id).revision() == revision;
                return isCurrent[0] ? List.of(change) : List.of();
              });
      learning.judgeSoon();
      if (isCurrent[0]) {
        return Reply.ok(Map.of("revision", after.row(id).revision()));
      }
    } catch (IOException | InputException e) {
      return Reply.refusal(
          507,
          "This row was not saved: %s. Your answers are still here; save again when that is put right."
              .formatted(e.getMessage()));
    }
    String message =
        "This row was not saved, because another tab or file has just given verdicts on it."
            + " Those are shown now: change them if need be, and save.";
    return new Reply(409, Map.of("message", message, "row", views().full(row)));
  }

  private Reply retrain() {
    learning.retrainSoon();
    return Reply.ok(status());
  }

  private Map<String, Object> status() {
    // Read first, so that what is said to be finished is in the figures.
    boolean isBehind = learning.isBehind();
    String stage = learning.stage().orElse("");
    Standing standing = folder.standing();
    Map<String, Object> status = new Tally(identity, standing, learning.outlook()).fields();
    status.put("judging", isBehind);
    status.put("training", stage);
    status.put("problem", learning.problem());
    status.put("unwritten", standing.ledger().rowsNotWritten());
    return status;
  }

  private RowViews views() {
    return new RowViews(identity, context, folder.standing(), learning.outlook());
  }

  private int row(@Nullable Object value) {
    if (value instanceof Long row && row >= 0 && row < identity.data().rows()) {
      return row.intValue();
    }
    throw new InputException("there is no row " + value);
  }

  private static String text(Map<String, @Nullable Object> request, String name) {
    return Objects.toString(request.get(name), "");
  }
}
