package org.latens.bench.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.bench.Measured;
import org.latens.bench.Peers;
import org.latens.core.Run;
import org.latens.labels.image.Decoded;
import org.latens.labels.image.ImageEncoder;
import org.latens.labels.image.Pictures;
import org.latens.labels.models.Models;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * From files to dinov2-small's vectors on one thread, beside transformers. Each side is timed by
 * its whole process's processor time, once it has loaded the model and encoded two pictures.
 */
@Command(name = "pictures", mixinStandardHelpOptions = true)
public final class PictureBenchmark implements Callable<Integer> {
  private static final String MODEL = "dinov2-small";
  private static final String SCRIPT = "encode_pictures.py";

  @Option(names = "--pictures", description = "A folder; by default, cuts of two sample photos.")
  private @Nullable Path given;

  @Option(names = "--count", description = "How many cuts.")
  private int count = 48;

  @Option(names = "--work", description = "Where to write them.")
  private Path work = Path.of("out/pictures");

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new PictureBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    ImageEncoder encoder = ImageEncoder.named(MODEL);
    Path folder = given == null ? cuts() : given;
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files = all.sorted().toList();
    }
    encode(encoder, files.stream().limit(2).toList());
    double start = processorSeconds();
    List<float[]> ours = encode(encoder, files);
    double seconds = processorSeconds() - start;

    Path model =
        Models.list().stream().filter(m -> m.name().equals(MODEL)).findAny().orElseThrow().folder();
    Measured peer = Measured.run(Peers.command(SCRIPT, model.toString(), folder.toString()), 1);
    System.out.println("| Side | Processor ms a picture | Ratio to Latens |\n|---|---|---|");
    print("Latens", seconds / files.size(), 1);
    for (double[] line : lines(peer, "seconds ")) {
      print("PyTorch, batches of " + (int) line[0], line[1] / files.size(), line[1] / seconds);
    }
    List<double[]> theirs = lines(peer, "vector ");
    double least =
        IntStream.range(0, files.size())
            .mapToDouble(i -> cosine(ours.get(i), theirs.get(i)))
            .min()
            .orElseThrow();
    System.out.printf(Locale.ROOT, "%nLeast cosine of %d pictures: %.5f%n", files.size(), least);
    return least >= 0.99 ? 0 : 1;
  }

  private Path cuts() throws IOException, InterruptedException {
    Path folder = Files.createDirectories(work.resolve("" + count));
    Measured.run(Peers.command(SCRIPT, "cut", folder.toString(), "" + count), 1);
    return folder;
  }

  private static List<float[]> encode(ImageEncoder encoder, List<Path> files) {
    return encoder
        .embedAll(files.size(), i -> Pictures.read(files.get(i)), Run.defaults().withThreads(1))
        .stream()
        .map(Decoded::value)
        .map(vector -> vector.orElseThrow())
        .toList();
  }

  private static double processorSeconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
  }

  private static List<double[]> lines(Measured peer, String prefix) {
    return peer.output().stream()
        .filter(line -> line.startsWith(prefix))
        .map(line -> Arrays.stream(line.split(" ", -1)).skip(1))
        .map(words -> words.mapToDouble(Double::parseDouble).toArray())
        .toList();
  }

  private static double cosine(float[] ours, double[] theirs) {
    double product = 0;
    double ourSquares = 0;
    double theirSquares = 0;
    for (int i = 0; i < ours.length; i++) {
      product += ours[i] * theirs[i];
      ourSquares += ours[i] * ours[i];
      theirSquares += theirs[i] * theirs[i];
    }
    return product / Math.sqrt(ourSquares * theirSquares);
  }

  private static void print(String side, double seconds, double ratio) {
    System.out.printf(Locale.ROOT, "| %s | %.0f | %.2f |%n", side, 1e3 * seconds, ratio);
  }
}
