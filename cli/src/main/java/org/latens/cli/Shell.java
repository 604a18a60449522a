package org.latens.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import org.latens.core.Message;
import org.latens.core.Notice;
import org.latens.options.internal.Flags;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Standard error, for a user who types flags. */
record Shell(PrintWriter err) implements Console {
  @Override
  public String spell(String setting) {
    return Flags.of(setting);
  }

  @Override
  public String placeOfNotices(Path folder) {
    return folder.resolve("summary.json").toString();
  }

  @Override
  public boolean redraws() {
    return Terminal.holdsStandardError();
  }

  @Override
  public void show(Notice notice) {
    err.println(Progress.printable(Flags.line(notice)));
    err.flush();
  }

  @Override
  public void fail(Message message) {
    err.println("latens: " + text(message));
  }

  @Override
  public void refuse(ParameterException failure, String complaint) {
    fail(Message.plain(complaint));
    UnmatchedArgumentException.printSuggestions(failure, err);
    CommandLine command = failure.getCommandLine();
    if (command.getSubcommands().isEmpty()) {
      err.println("See \"" + command.getCommandSpec().qualifiedName() + " --help\".");
    } else {
      command.usage(err);
    }
  }
}
