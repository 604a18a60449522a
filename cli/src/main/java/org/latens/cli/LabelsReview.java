package org.latens.cli;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.review.ReviewApp;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "review",
    description = "Opens a local app in which you check rows, and which saves as you go.",
    footer = "%nExample:%n  latens labels review examples/songs.csv --out out/songs")
final class LabelsReview extends CleaningCommand {
  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port on 127.0.0.1 (0 to 65535; default: a free one).")
  private int port;

  @Option(names = "--no-open", description = "Print the address, but open no browser.")
  private boolean noOpen;

  @Override
  void execute(Run run) throws IOException {
    Prepared job = prepare(run);
    try (ReviewApp app =
        ReviewApp.start(
            job.folder(), job.input().otherColumns(), job.cleaner(), job.results(), run, port)) {
      out().println(app.address());
      conclude("Each row is saved as you go. Press Ctrl-C to stop.");
      out().flush();
      if (!noOpen) {
        open(app.oneUseAddress(), run);
      }
      new CountDownLatch(1).await();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  /** java.awt.Desktop would need a display and a toolkit, and puts an icon in the dock. */
  private static void open(URI address, Run run) {
    String system = System.getProperty("os.name");
    List<String> command =
        new ArrayList<>(
            system.startsWith("Windows")
                ? List.of("rundll32", "url.dll,FileProtocolHandler")
                : List.of(system.startsWith("Mac") ? "open" : "xdg-open"));
    command.add(address.toString());
    try {
      new ProcessBuilder(command)
          .redirectOutput(ProcessBuilder.Redirect.DISCARD)
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      run.monitor()
          .notice(Notice.warning("No browser could be started; open the address in one yourself."));
    }
  }
}
