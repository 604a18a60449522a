package org.latens.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Json;
import picocli.CommandLine;

/**
 * {@code latens --hosted REQUEST}: a command as the Python and R packages run it. They carry their
 * own jar, so this is no public interface.
 *
 * <p>The request is {@code {"arguments": [...], "bar": true}} in UTF-8, since a process's arguments
 * are limited in length and decoded by the locale; {@code bar} says that the host's console can
 * redraw a line. Each line of standard output is {@code {"kind", "text"}}, of kind {@code start},
 * {@code message} (progress or a notice, to be shown as it is), {@code warning} (a notice that
 * names an argument, and so can be acted on), {@code output} or {@code error}. Texts name arguments
 * in place of flags, and a file beside the request by its name alone.
 */
final class Hosted {
  static final String FLAG = "--hosted";

  /** Users' text, which messages put in double quotes, or a flag, which picocli puts in single. */
  private static final Pattern MENTION =
      Pattern.compile("\"[^\"]*\"|'--([a-z][\\w-]*)(?:=[^']*)?'|(?<![^\\s(])--([a-z][a-z-]*)");

  private static final String FAILURE = "latens: ";

  /** This names arguments, but the packages write that column themselves. */
  private static final String USUAL_COLUMN = ": taking the tags from column \"tags\"";

  private final PrintWriter events;
  private final String folder;
  private final StringBuilder failure = new StringBuilder();

  private Hosted(PrintWriter events, Path folder) {
    this.events = events;
    this.folder = folder + folder.getFileSystem().getSeparator();
  }

  /** Ends this process with its host, which cannot stop it after being killed itself. */
  @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows the exit.
  static void followHost() {
    ProcessHandle.current().parent().ifPresent(host -> host.onExit().thenRun(() -> System.exit(1)));
  }

  /** A host repeats a flag for each value, so a comma is part of a name. */
  static void takeValuesWhole(CommandLine command) {
    command.getCommandSpec().parser().limitSplit(true);
    command.getSubcommands().values().forEach(Hosted::takeValuesWhole);
  }

  static int run(PrintWriter events, Path request) {
    Hosted hosted = new Hosted(events, Objects.requireNonNull(request.getParent()));
    hosted.emit("start", "");
    Map<String, @Nullable Object> fields = read(request);
    boolean bar = Objects.equals(fields.get("bar"), true);
    List<?> arguments = (List<?>) Objects.requireNonNull(fields.get("arguments"));
    int code =
        Main.run(
            new Channel(text -> hosted.emit("output", text.strip()), false),
            new Channel(hosted::relay, bar),
            arguments.stream().map(String::valueOf).toArray(String[]::new));
    if (code != 0) {
      String message = hosted.failure.toString().replaceFirst("(?m)^See \".* --help\"\\.$", "");
      hosted.emit("error", respelt(message.replaceFirst(FAILURE, "").strip()));
    }
    return code;
  }

  private static Map<String, @Nullable Object> read(Path request) {
    try {
      return Json.parseObject(Files.readString(request));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void relay(String text) {
    if (!failure.isEmpty() || text.startsWith(FAILURE)) {
      failure.append(text);
    } else if (respelt(text).equals(text) || text.contains(USUAL_COLUMN)) {
      emit("message", respelt(text));
    } else {
      emit("warning", respelt(text).strip());
    }
  }

  private void emit(String kind, String text) {
    events.println(Json.compact(Map.of("kind", kind, "text", text.replace(folder, ""))));
  }

  static String respelt(String message) {
    return MENTION.matcher(message).replaceAll(found -> Matcher.quoteReplacement(argument(found)));
  }

  private static String argument(MatchResult found) {
    String flag = found.group(1) == null ? found.group(2) : found.group(1);
    return flag == null ? found.group() : "`" + flag.replace('-', '_') + "`";
  }

  /** Hands over what was written at each flush. */
  static final class Channel extends PrintWriter {
    final boolean redraws;

    private Channel(Consumer<String> receiver, boolean redraws) {
      super(chunks(receiver), true);
      this.redraws = redraws;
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
