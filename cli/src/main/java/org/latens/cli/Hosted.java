package org.latens.cli;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.latens.core.Message;
import org.latens.core.Notice;
import org.latens.core.TaggedData;
import org.latens.core.internal.Json;
import org.latens.labels.Evidence;
import org.latens.labels.Tagger;
import org.latens.options.internal.Flags;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * One command of a {@link Session}, as the Python and R packages run it.
 *
 * <p>The request is {@code {"arguments": [...], "bar": true}} in UTF-8; {@code bar} says that the
 * host's console can redraw a line. Each line of standard output is {@code {"kind", "text"}}, of
 * kind {@code message} (progress or a notice, to be shown as it is), {@code warning} (a notice of
 * that level), {@code output} or {@code error}. Texts name arguments in place of flags, and a file
 * beside the request by its name alone.
 */
final class Hosted implements Console {
  private final PrintWriter events;
  private final Path folder;
  private final boolean redraws;
  private final Map<String, Tagger> models;

  private Hosted(PrintWriter events, Path folder, boolean redraws, Map<String, Tagger> models) {
    this.events = events;
    this.folder = folder;
    this.redraws = redraws;
    this.models = models;
  }

  /** A host repeats a flag for each value, so a comma is part of a name. */
  static void takeValuesWhole(CommandLine command) {
    command.getCommandSpec().parser().limitSplit(true);
    command.getSubcommands().values().forEach(Hosted::takeValuesWhole);
  }

  /**
   * @param models those that earlier commands loaded, by the names of their files
   */
  static int run(PrintWriter events, Path request, Map<String, Tagger> models) {
    Map<String, @Nullable Object> fields = read(request);
    boolean bar = Objects.equals(fields.get("bar"), true);
    Hosted hosted = new Hosted(events, Objects.requireNonNull(request.getParent()), bar, models);
    List<?> arguments = (List<?>) Objects.requireNonNull(fields.get("arguments"));
    return Main.run(
        new Channel(hosted, text -> hosted.emit("output", text.strip())),
        new Channel(hosted, text -> hosted.emit("message", text)),
        arguments.stream().map(String::valueOf).toArray(String[]::new));
  }

  /** The model in a file or, if the host left the file out, the last one of that name. */
  Tagger load(Path model) throws IOException {
    String name = String.valueOf(model.getFileName());
    if (Files.exists(model) || !models.containsKey(name)) {
      models.put(name, Tagger.load(model));
    }
    return Objects.requireNonNull(models.get(name));
  }

  /**
   * What a cleaning is to judge again, if the host put an earlier one's files beside the request.
   */
  Optional<Evidence> evidence(TaggedData data) throws IOException {
    Path scores = folder.resolve("evidence.bin");
    Path model = folder.resolve("model.latens");
    if (!Files.exists(scores)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(scores)) {
      Evidence evidence = Evidence.load(in, data);
      return Optional.of(Files.exists(model) ? evidence.withTagger(Tagger.load(model)) : evidence);
    }
  }

  @Override
  public String spell(String setting) {
    return argument(Flags.of(setting));
  }

  @Override
  public String placeOfNotices(Path unused) {
    return "the result's summary";
  }

  @Override
  public boolean redraws() {
    return redraws;
  }

  @Override
  public void show(Notice notice) {
    if (notice.level() == Notice.Level.WARNING) {
      emit("warning", text(notice.message()));
    } else {
      emit("message", text(notice.message()) + "\n");
    }
  }

  @Override
  public void fail(Message message) {
    emit("error", text(message));
  }

  @Override
  public void refuse(ParameterException failure, String complaint) {
    if (failure instanceof UnmatchedArgumentException unknown && unknown.isUnknownOption()) {
      List<String> flags =
          unknown.getUnmatched().stream().map(word -> word.split("=", 2)[0]).toList();
      List<String> near = unknown.getSuggestions();
      fail(
          Message.of(
              "there is no argument %s%s",
              arguments(flags), near.isEmpty() ? "" : "; did you mean " + arguments(near) + "?"));
      return;
    }
    ArgSpec concerned =
        failure instanceof MissingParameterException missing
            ? missing.getMissing().get(0)
            : failure instanceof OverwrittenOptionException twice
                ? twice.getOverwritten()
                : failure.getArgSpec();
    fail(
        Message.plain(
            concerned instanceof OptionSpec option ? naming(option, complaint) : complaint));
  }

  /**
   * picocli has only finished text, in which it quotes the option before any value of the user's.
   */
  private static String naming(OptionSpec option, String complaint) {
    int start = complaint.indexOf('\'' + option.longestName());
    return start < 0
        ? complaint
        : complaint.substring(0, start)
            + argument(option.longestName())
            + complaint.substring(complaint.indexOf('\'', start + 1) + 1);
  }

  private static String arguments(List<String> flags) {
    return flags.stream().map(Hosted::argument).collect(Collectors.joining(" or "));
  }

  /** The packages' argument for a flag: --top-labels is `top_labels`. */
  private static String argument(String flag) {
    return '`' + flag.replaceFirst("^--", "").replace('-', '_') + '`';
  }

  private static Map<String, @Nullable Object> read(Path request) {
    try {
      return Json.parseObject(Files.readString(request));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void emit(String kind, String text) {
    emit(events, kind, text.replace(folder + File.separator, ""));
  }

  static void emit(PrintWriter events, String kind, String text) {
    events.println(Json.compact(Map.of("kind", kind, "text", text)));
  }

  /** Hands over what was written at each flush. */
  static final class Channel extends PrintWriter {
    final Hosted host;

    private Channel(Hosted host, Consumer<String> receiver) {
      super(chunks(receiver), true);
      this.host = host;
    }

    private static Writer chunks(Consumer<String> receiver) {
      return new StringWriter() {
        @Override
        public void flush() {
          if (!getBuffer().isEmpty()) {
            receiver.accept(toString());
            getBuffer().setLength(0);
          }
        }
      };
    }
  }
}
