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
import org.latens.core.internal.Json;

/**
 * {@code latens --hosted REQUEST}: a command as the Python and R packages run it. They carry their
 * own jar, so this is no public interface.
 *
 * <p>The request is {@code {"arguments": [...]}} in UTF-8, since a process's arguments are limited
 * in length and decoded by the locale. Each line of standard output is {@code {"kind", "text"}}, of
 * kind {@code start}, {@code progress} (empty to erase it), {@code notice}, {@code warning} (a
 * notice that names an argument, and so can be acted on), {@code output} or {@code error}. Texts
 * name arguments in place of flags, and a file beside the request by its name alone.
 */
final class Hosted {
  static final String FLAG = "--hosted";

  /** Users' text, which messages put in double quotes, or a flag, which picocli puts in single. */
  private static final Pattern MENTION =
      Pattern.compile("\"[^\"]*\"|'--([a-z][\\w-]*)(?:=[^']*)?'|(?<![^\\s(])--([a-z][a-z-]*)");

  private static final String FAILURE = "latens: ";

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

  static int run(PrintWriter events, Path request) {
    Hosted hosted = new Hosted(events, Objects.requireNonNull(request.getParent()));
    hosted.emit("start", "");
    Channel out = new Channel(text -> hosted.emit("output", text.strip()));
    int code = Main.run(out, new Channel(hosted::relay), arguments(request));
    if (code != 0) {
      String message = hosted.failure.toString().replaceFirst("(?m)^See \".* --help\"\\.$", "");
      hosted.emit("error", respelt(message.replaceFirst(FAILURE, "").strip()));
    }
    return code;
  }

  private static String[] arguments(Path request) {
    try {
      Object list = Json.parseObject(Files.readString(request)).get("arguments");
      return ((List<?>) Objects.requireNonNull(list))
          .stream().map(String::valueOf).toArray(String[]::new);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void relay(String text) {
    if (!failure.isEmpty() || text.startsWith(FAILURE)) {
      failure.append(text);
    } else if (text.startsWith("\r")) {
      emit("progress", text.strip());
    } else {
      String notice = respelt(text);
      emit(notice.equals(text) ? "notice" : "warning", notice.strip());
    }
  }

  private void emit(String kind, String text) {
    events.println(Json.compact(Map.of("kind", kind, "text", text.replace(folder, ""))));
  }

  private static String respelt(String message) {
    return MENTION.matcher(message).replaceAll(found -> Matcher.quoteReplacement(argument(found)));
  }

  private static String argument(MatchResult found) {
    String flag = found.group(1) == null ? found.group(2) : found.group(1);
    return flag == null ? found.group() : "`" + flag.replace('-', '_') + "`";
  }

  /** Hands over what was written at each flush. */
  static final class Channel extends PrintWriter {
    private Channel(Consumer<String> receiver) {
      super(chunks(receiver), true);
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
