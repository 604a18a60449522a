package org.latens.cli;

import java.io.PrintWriter;
import java.util.Locale;
import org.latens.labels.models.Models;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "list",
    description = "Lists the named models, and says which are on this machine.",
    footer = "%nExample:%n  latens models list")
final class ModelsList implements Runnable {
  /** The Python and R packages split a line at its first five gaps. */
  private static final String LINE = "%-20s %-9s %9s  %-8s %-60s %s%n";

  @Spec private CommandSpec spec;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    StringBuilder table =
        new StringBuilder(
            LINE.formatted("name", "input", "megabytes", "state", "repository", "folder"));
    for (Models.Entry model : Models.list()) {
      table.append(
          LINE.formatted(
              model.name(),
              model.input(),
              Math.round(model.bytes() / 1e6),
              model.state().name().toLowerCase(Locale.ROOT),
              model.repository(),
              model.folder()));
    }
    out.print(table);
  }
}
