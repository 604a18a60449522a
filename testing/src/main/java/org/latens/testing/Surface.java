package org.latens.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;

/**
 * What scripts can see of a program: its commands and options, and its files with their columns and
 * entries. Each is one line of text, and a release's lines must all be found in every later one.
 */
@NullMarked
public final class Surface {
  private static final Pattern COMMAND = Pattern.compile("(?m)^  ([a-z]+)(?:  |\\s*$)");
  private static final Pattern OPTION_NAMES = Pattern.compile("(?m)^ {2,6}(-\\S+(?: -\\S+)*)");
  private static final Pattern NAME = Pattern.compile("--?[A-Za-z][a-z-]*=?");

  private final Function<List<String>, String> program;
  private final Set<String> lines = new TreeSet<>();

  /** Takes a program that returns its standard output, and fails the test unless it succeeds. */
  public Surface(Function<List<String>, String> program) {
    this.program = program;
    addHelp(List.of());
  }

  /** Runs a command whose words are separated by spaces; each %s stands for one of the paths. */
  public String run(String command, Path... paths) {
    List<String> words = new ArrayList<>();
    int next = 0;
    for (String word : command.split(" ", -1)) {
      words.add(word.equals("%s") ? paths[next++].toString() : word);
    }
    return program.apply(words);
  }

  /** Notes each file below a folder. A folder of Spark's parts counts as one table. */
  public void addFiles(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        String name = folder.relativize(file).toString().replace('\\', '/');
        if (!name.matches("(.*/)?[._].*|.*/(checkpoints?|trials|folds)/.*")) {
          addFile(name.replaceFirst("/part-[^/]*$", ""), file);
        }
      }
    }
  }

  /** Fails if a line of the released list is gone. With -Dlatens.record, adds today's to it. */
  public void assertKeeps(String list) throws IOException {
    Path file = Fixtures.root().resolve("guards/released").resolve(list);
    List<String> gone = new ArrayList<>(Files.readAllLines(file));
    gone.removeAll(lines);
    assertEquals(List.of(), gone, "released in " + list + ", but gone");
    if (Boolean.getBoolean("latens.record")) {
      Files.write(file, lines);
    }
  }

  private void addHelp(List<String> command) {
    String help = program.apply(with(command, "--help"));
    String name = String.join(" ", command);
    for (String names : groups(OPTION_NAMES, help, 1)) {
      groups(NAME, names, 0).forEach(option -> lines.add(("option " + option + " " + name).trim()));
    }
    int start = help.indexOf("Commands:");
    if (start >= 0) {
      for (String child : groups(COMMAND, help.substring(start), 1)) {
        lines.add("command " + (name + " " + child).trim());
        addHelp(with(command, child));
      }
    }
  }

  private void addFile(String name, Path file) throws IOException {
    lines.add("file " + name);
    if (file.toString().endsWith(".csv")) {
      String[] columns = Files.readString(file).lines().findFirst().orElse("").split(",", -1);
      for (int i = 0; i < columns.length; i++) {
        lines.add("column " + name + " " + (i + 1) + " " + columns[i]);
      }
    } else if (name.endsWith(".json")) {
      try (JsonParser json = new JsonFactory().createParser(file.toFile())) {
        for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
          if (token == JsonToken.FIELD_NAME) {
            String path = json.getParsingContext().pathAsPointer().toString();
            lines.add("entry " + name + " " + path.replaceAll("/\\d+(?=/)", "/*"));
          }
        }
      }
    }
  }

  private static List<String> groups(Pattern pattern, String text, int group) {
    return pattern.matcher(text).results().map((MatchResult found) -> found.group(group)).toList();
  }

  private static List<String> with(List<String> words, String last) {
    return Stream.concat(words.stream(), Stream.of(last)).toList();
  }
}
