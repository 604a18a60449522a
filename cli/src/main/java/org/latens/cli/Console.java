package org.latens.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import org.latens.core.Message;
import org.latens.core.Notice;
import picocli.CommandLine.ParameterException;

/** Where a command's messages go, and how its user names the settings: a shell's, or a host's. */
interface Console {
  static Console of(PrintWriter err) {
    return err instanceof Hosted.Channel channel ? channel.host : new Shell(err);
  }

  /** A setting of the library as this user writes it. */
  String spell(String setting);

  /** Where this user finds all the notices of the result in a folder. */
  String placeOfNotices(Path folder);

  /** Whether a line can be drawn over. */
  boolean redraws();

  void show(Notice notice);

  void fail(Message message);

  /** Reports arguments that could not be parsed, given the parser's complaint. */
  void refuse(ParameterException failure, String complaint);

  /** Names come from users' files, whose control characters must not drive the terminal. */
  default String text(Message message) {
    return Progress.printable(message.spelt(this::spell));
  }
}
