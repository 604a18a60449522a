package org.latens.encoder.internal;

import ai.onnxruntime.OrtException;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.labels.text.SentenceEncoder;

/** A sentence encoder that is loaded at its first use, and remembers its latest vectors. */
class OnnxEncoder implements SentenceEncoder {
  /** Studies and repeated cleanings ask for the same texts again. These take about 50 MB. */
  private static final int MOST_REMEMBERED = 30_000;

  /** Longer texts are cut, so that a huge one is neither split nor kept in vain. */
  private static final int MOST_CHARACTERS_PER_TOKEN = 32;

  private final String name;
  private final Loaded<Pipeline> loaded;
  private final Map<String, float[]> remembered = new ConcurrentHashMap<>();

  OnnxEncoder(String name, Loaded.Loader<Pipeline> loader) {
    this.name = name;
    this.loaded = new Loaded<>("the sentence encoder " + name, loader);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String fingerprint() {
    return loaded.get().fingerprint();
  }

  @Override
  public float[] embed(String text) {
    Pipeline pipeline = loaded.get();
    int most = MOST_CHARACTERS_PER_TOKEN * pipeline.mostTokens();
    String start = text.substring(0, Math.min(text.length(), most));
    float[] vector = remembered.get(start);
    if (vector == null) {
      try {
        vector = pipeline.embed(start);
      } catch (IOException | OrtException e) {
        throw failure(e.getMessage());
      }
      if (remembered.size() >= MOST_REMEMBERED) {
        remembered.clear();
      }
      remembered.put(start, vector);
    }
    return vector.clone();
  }

  final InputException failure(@Nullable String reason) {
    return loaded.failure(reason);
  }
}
