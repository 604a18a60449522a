package org.latens.review;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.review.Bookmark.View;
import org.latens.review.LocalServer.Reply;

/** What the app's page can ask of its server. */
final class Actions {
  private static final int SIMILAR_ROWS = 4;

  private final ReviewFolder folder;
  private final RowIdentity identity;
  private final List<Column.Text> context;
  private final Learning learning;
  private final Queues queues;
  private final Bookmark bookmark;
  private final CompletableFuture<SimilarRows> similar;

  Actions(ReviewFolder folder, List<Column.Text> context, Learning learning) {
    this.context = context;
    this.folder = folder;
    this.identity = folder.identity();
    this.learning = learning;
    this.queues = new Queues(identity, context, learning.outlook().cleaning().auditOrder());
    this.bookmark = new Bookmark(folder.path());
    this.similar = CompletableFuture.supplyAsync(() -> new SimilarRows(identity.data().features()));
  }

  Map<String, LocalServer.Action> byName() {
    return Map.of(
        "next", this::next,
        "skip", this::skip,
        "unskip", this::unskip,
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
    View view = text(request, "queue").isEmpty() ? firstView() : View.of(request);
    BitSet skipped = new BitSet();
    if (view.query().isEmpty()) {
      bookmark.skipped(view.queue()).stream()
          .mapToInt(identity::row)
          .filter(row -> row >= 0)
          .forEach(skipped::set);
    }
    if (request.get("row") != null) {
      // After an undo or a withdrawal, the row's probabilities would still echo its verdicts.
      learning.awaitJudgementOf(id(request));
    }
    RowViews views = views();
    Queues.Next next = queues.next(view, passed, skipped, views.standing(), views.outlook());
    int row = request.get("row") == null ? next.row() : row(request.get("row"));
    bookmark.moveTo(view);
    return Reply.ok(
        Map.of(
            "view", view.fields(),
            "row", row < 0 ? false : views.full(row),
            "left", next.left(),
            "skipped", next.skipped(),
            "status", status()));
  }

  /** The last one, as far as the data still allows it. A new review starts with the audit. */
  private View firstView() {
    View last = bookmark.view();
    return Queues.names(learning.outlook().labelling()).contains(last.queue())
        ? new View(last.queue(), identity.label(last.label()) < 0 ? "" : last.label(), last.query())
        : new View("audit", "", "");
  }

  private Reply skip(Map<String, @Nullable Object> request) {
    bookmark.skip(text(request, "queue"), id(request));
    return Reply.ok(Map.of());
  }

  /** Without a row, brings back all that were skipped in the queue. */
  private Reply unskip(Map<String, @Nullable Object> request) {
    String queue = text(request, "queue");
    bookmark.bringBack(
        queue, request.get("row") == null ? bookmark.skipped(queue) : List.of(id(request)));
    return Reply.ok(Map.of());
  }

  private Reply similar(Map<String, @Nullable Object> request) {
    List<Integer> rows = similar.join().nearest(row(request.get("row")), SIMILAR_ROWS);
    return Reply.ok(Map.of("rows", rows.stream().map(views()::brief).toList()));
  }

  /** A row is saved only over the revision that the page showed. */
  private Reply save(Map<String, @Nullable Object> request) {
    int row = row(request.get("row"));
    String id = id(request);
    if (!id.equals(request.get("id"))
        || !(request.get("revision") instanceof Long revision)
        || !(request.get("verdicts") instanceof Map<?, ?> words)) {
      throw new InputException("saving needs a row with its id, revision and verdicts");
    }
    Map<String, Answer> verdicts = Entry.answers(words);
    Set<String> judged = folder.standing().row(id).verdicts().keySet();
    if (verdicts.keySet().stream()
        .anyMatch(label -> identity.label(label) < 0 && !judged.contains(label))) {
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
      return Reply.refusal(507, e.getMessage() + ". Put that right, and try again.");
    }
    String message =
        "another tab or file had just given verdicts on it. The row now shows those: change them"
            + " if need be, and save.";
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
    Map<String, Object> status = new Tally(standing, learning.outlook()).fields();
    status.put("judging", isBehind);
    status.put("training", stage);
    status.put("problem", learning.problem() + bookmark.problem());
    status.put("unwritten", standing.ledger().rowsNotWritten());
    return status;
  }

  private RowViews views() {
    return new RowViews(identity, context, folder.standing(), learning.outlook());
  }

  private String id(Map<String, @Nullable Object> request) {
    return identity.data().features().ids().get(row(request.get("row")));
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
