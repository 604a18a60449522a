package org.latens.encoder.internal;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.latens.encoder.internal.picture.Pixels;

/** The way from a picture's pixels to its vector, by the files of a transformers folder. */
final class ImagePipeline {
  /** These have a pooler that is untrained in most checkpoints. */
  private static final Set<String> UNPOOLED = Set.of("vit", "deit");

  private final Preprocessor preprocessor;
  private final OrtSession session;
  private final String output;
  private final String fingerprint;
  private final int columns;

  ImagePipeline(Path folder) throws IOException, OrtException {
    Path steps = folder.resolve("preprocessor_config.json");
    if (!Files.isRegularFile(steps)) {
      throw new IOException("there is no " + steps + ", which says how pictures are resized");
    }
    Preprocessor read = new Preprocessor(Config.read(steps));
    preprocessor = read;
    Config model = Config.read(folder.resolve("config.json"));
    Fingerprint print = new Fingerprint();
    read.addTo(print);
    session =
        Sessions.open(
            new ModelFolder(folder, folder, List.of()).model(),
            weights -> new VisionGraph(model, weights, read.width(), read.height()),
            print);
    if (session.getNumInputs() != 1) {
      throw new IOException("it takes " + session.getInputNames() + ", not only a picture");
    }
    List<String> outputs = List.copyOf(session.getOutputNames());
    boolean pools = !UNPOOLED.contains(model.find("model_type", String.class).orElse(""));
    int place = outputs.indexOf("image_embeds");
    place = Math.max(0, place < 0 && pools ? outputs.indexOf("pooler_output") : place);
    output = outputs.get(place);
    fingerprint = print.add("" + place).finish();
    columns = embed(new Pixels(1, 1, new int[1])).length;
  }

  String fingerprint() {
    return fingerprint;
  }

  int columns() {
    return columns;
  }

  float[] embed(Pixels picture) throws OrtException {
    FloatBuffer planes = FloatBuffer.wrap(preprocessor.apply(picture));
    long[] shape = {1, 3, preprocessor.height(), preprocessor.width()};
    String input = session.getInputNames().iterator().next();
    try (OnnxTensor pixels =
            OnnxTensor.createTensor(OrtEnvironment.getEnvironment(), planes, shape);
        OrtSession.Result result = session.run(Map.of(input, pixels), Set.of(output))) {
      if (result.get(0) instanceof OnnxTensor tensor) {
        FloatBuffer values = tensor.getFloatBuffer();
        long[] sides = tensor.getInfo().getShape();
        if (values != null && values.hasRemaining() && sides.length >= 2 && sides.length <= 4) {
          return pooled(values, sides);
        }
      }
      throw new OrtException("its output " + output + " holds no vectors");
    }
  }

  /** A vector as it is, the first of a row of tokens, or the mean of each channel of a map. */
  private static float[] pooled(FloatBuffer values, long[] sides) throws OrtException {
    float[] vector = new float[(int) sides[sides.length == 3 ? 2 : 1]];
    long area = sides.length == 4 ? sides[2] * sides[3] : 1;
    for (int i = 0; i < vector.length; i++) {
      double sum = 0;
      for (int k = 0; k < area; k++) {
        sum += values.get();
      }
      vector[i] = (float) (sum / area);
      if (!Float.isFinite(vector[i])) {
        throw new OrtException("it gave a value that is not finite");
      }
    }
    return vector;
  }
}
