package org.latens.bench.network;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.latens.bench.Measured;

/** One line of bench/ablations.tsv: a text in a source file of the network, and its stand-in. */
record Ablation(String description, Path file, String text, String replacement) {
  private static final Path ROOT = Path.of(System.getProperty("latens.root", "."));

  static List<Ablation> all() throws IOException {
    Path sources = ROOT.resolve("network/src/main/java/org/latens/network/internal");
    return Files.readAllLines(ROOT.resolve("bench/ablations.tsv")).stream()
        .skip(1)
        .map(line -> line.split("\t", -1))
        .map(cells -> new Ablation(cells[0], sources.resolve(cells[1]), cells[2], cells[3]))
        .toList();
  }

  /** The file's source after the change. */
  String source() throws IOException {
    String source = Files.readString(file);
    if (!source.contains(text) || source.indexOf(text) != source.lastIndexOf(text)) {
      throw new IOException(file + " must hold \"" + text + "\" exactly once");
    }
    return source.replace(text, replacement);
  }

  /** Compiles the change, and returns a command that runs a class on it. */
  List<String> java(Class<?> main) throws IOException {
    Path folder = ROOT.resolve("bench/target/ablations").resolve(description.replaceAll("\\W", ""));
    Files.createDirectories(folder);
    Path changed = Files.writeString(folder.resolve(file.getFileName()), source());
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", folder.toString()));
    // The whole package, because its other classes hold copies of the constants.
    try (Stream<Path> siblings = Files.list(file.resolveSibling(""))) {
      siblings.forEach(path -> arguments.add((path.equals(file) ? changed : path).toString()));
    }
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new))
        != 0) {
      throw new IOException("\"" + description + "\" does not compile");
    }
    List<String> command =
        Measured.java(Path.of(System.getProperty("java.home")), List.of("-XX:+UseSerialGC"), main);
    int classPath = command.indexOf("-cp") + 1;
    command.set(classPath, folder + File.pathSeparator + command.get(classPath));
    return command;
  }
}
