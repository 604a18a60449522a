package org.latens.bench.speed;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Json;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.job.Fitting;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.methods.pard.Networks;
import org.latens.labels.internal.methods.pard.Recipe;
import org.latens.labels.internal.methods.pard.Trainer;
import org.latens.labels.study.Noise;

/** One epoch of PARD at its default sizes. Each repeat continues the same training run. */
record PardEpochWorkload(String name, String file, boolean synthetic) implements Workload {
  private static final long SEED = 1;
  private static final int CHECKED_EPOCHS = 4;
  private static final String SOURCE = "source.txt";

  /** The two sides draw different weights, batches and samples. */
  private static final double TOLERANCE = 0.03;

  static List<Workload> all() {
    return List.of(
        new PardEpochWorkload("pard-mirflickr", "mirflickr_5000.mat", false),
        new PardEpochWorkload("pard-corel5k", "corel5k.mat", true),
        new PardEpochWorkload("pard-yeastbp", "YeastBP.mat", false));
  }

  /** The peer gets the scaled rows that Latens makes from the same file. */
  @Override
  public void writeInput(Path data, Path folder) throws IOException {
    Path source = data.resolve("labels").resolve(file).toAbsolutePath();
    Files.writeString(folder.resolve(SOURCE), source.toString());
    Training training = read(source);
    writeDense(training.rows(), folder.resolve("features.bin"));
    writeDense(Rows.of(Blocks.indicators(training.candidates())), folder.resolve("candidates.bin"));
    Recipe recipe = recipe(training);
    Map<String, Object> setup = new LinkedHashMap<>();
    setup.put("rows", training.count());
    setup.put("features", training.rows().columns());
    setup.put("labels", training.labels());
    setup.put("alpha", recipe.alpha());
    setup.put("anchor", recipe.anchor());
    setup.put("rate", recipe.predictorRate());
    setup.put("decay", recipe.predictorDecay());
    setup.put("checked_epochs", CHECKED_EPOCHS);
    Files.writeString(folder.resolve("setup.json"), Json.indented(setup));
  }

  @Override
  public Supplier<double[]> load(Path folder, int threads) throws IOException {
    Training training = read(Path.of(Files.readString(folder.resolve(SOURCE))));
    Trainer trainer =
        new Trainer(Networks.of(training, 0, SEED), recipe(training), training, SEED, threads);
    List<Double> losses = new ArrayList<>();
    return () -> {
      losses.add(trainer.epoch());
      return losses.stream().limit(CHECKED_EPOCHS).mapToDouble(Double::doubleValue).toArray();
    };
  }

  @Override
  public List<Peer> peers() {
    return List.of(
        new Peer("PyTorch", "pard_epoch.py", List.of("default")),
        new Peer("PyTorch, oneDNN", "pard_epoch.py", List.of("onednn")));
  }

  @Override
  public Agreement compare(double[] ours, double[] theirs) {
    double our = ours[CHECKED_EPOCHS - 1];
    double their = theirs[CHECKED_EPOCHS - 1];
    return new Agreement(
        Math.abs(our - their) <= TOLERANCE * their,
        String.format(Locale.ROOT, "loss in epoch %d: %.2f and %.2f", CHECKED_EPOCHS, our, their));
  }

  @Override
  public int repeats() {
    return 16;
  }

  @Override
  public int peerRepeats() {
    return CHECKED_EPOCHS;
  }

  private Training read(Path source) {
    ReadOptions options = ReadOptions.defaults();
    TaggedData data =
        DataFiles.readTagged(
                source, synthetic ? options.withTopLabels(15) : options, Monitor.SILENT)
            .data();
    if (synthetic) {
      LabelSets noisy = Noise.gamma(100).apply(data.features(), data.candidates(), SEED);
      data = TaggedData.of(data.features(), noisy);
    }
    int[] rows = IntStream.range(0, data.rows()).toArray();
    return Fitting.encode(Settings.of("pard"), data, rows, null, Run.defaults())
        .training()
        .view(Scale.MIN_MAX)
        .training();
  }

  private static Recipe recipe(Training training) {
    return Recipe.of(Settings.of("pard"), training.rows().meanSquaredLength(), training.count());
  }

  private static void writeDense(Rows rows, Path file) throws IOException {
    ByteBuffer line = ByteBuffer.allocate(Float.BYTES * rows.columns());
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int row = 0; row < rows.count(); row++) {
        line.asFloatBuffer().put(rows.range(row, row + 1).toBlock().data());
        out.write(line.array());
      }
    }
  }
}
