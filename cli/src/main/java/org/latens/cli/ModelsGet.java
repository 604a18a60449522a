package org.latens.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.latens.core.Message;
import org.latens.labels.models.Models;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "get",
    description = "Fetches a named model from the Hugging Face hub, and prints its folder.",
    footer = "%nExample:%n  latens models get dinov2-small")
final class ModelsGet implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "NAME", description = "dinov2-small, multilingual-minilm or minilm.")
  private String name;

  @Option(names = "--quiet", description = "Show no progress.")
  private boolean quiet;

  @Override
  public Integer call() throws FileSystemException {
    PrintWriter err = spec.commandLine().getErr();
    Path folder;
    try {
      folder = fetch(Progress.on(err, quiet));
    } catch (FileSystemException e) {
      throw e;
    } catch (IOException e) {
      Console.of(err).fail(Message.plain(String.valueOf(e.getMessage())));
      return ExitCode.SOFTWARE;
    }
    spec.commandLine().getOut().println(folder);
    return ExitCode.OK;
  }

  private Path fetch(Progress progress) throws IOException {
    try {
      return Models.get(name, progress);
    } finally {
      progress.finish(null);
    }
  }
}
