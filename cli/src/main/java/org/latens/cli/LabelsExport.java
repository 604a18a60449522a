package org.latens.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.latens.core.Run;
import org.latens.export.OnnxExport;
import org.latens.labels.Tagger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Writes a model as ONNX, its scaling included.",
    footer = "%nExample:%n  latens labels export out/songs.latens --out out/songs.onnx")
final class LabelsExport extends Job {
  @Parameters(paramLabel = "MODEL", description = "A file from train or clean.")
  private Path model;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.onnx",
      description = "The file to write.")
  private Path out;

  @Override
  void execute(Run run) throws IOException {
    OnnxExport.write(Tagger.load(model), out);
    conclude("Wrote " + out + ".");
  }
}
