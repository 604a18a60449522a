package org.latens.encoder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.OrtException;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.labels.text.SentenceEncoder;

/** A sentence encoder that is loaded at its first use, and remembers its latest vectors. */
final class OnnxEncoder implements SentenceEncoder {
  /** Studies and repeated cleanings ask for the same texts again. These take about 50 MB. */
  private static final int MOST_REMEMBERED = 30_000;

  /** Longer texts are cut, so that a huge one is neither split nor kept in vain. */
  private static final int MOST_CHARACTERS = 4096;

  /** The content of a file. */
  interface Content {
    byte[] read() throws IOException;
  }

  private record Loaded(Transformer transformer, String fingerprint) {}

  private final String name;
  private final Content model;
  private final Content tokenizer;
  private final Map<String, float[]> remembered = new ConcurrentHashMap<>();
  private @Nullable Loaded loaded;

  OnnxEncoder(String name, Content model, Content tokenizer) {
    this.name = name;
    this.model = model;
    this.tokenizer = tokenizer;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String fingerprint() {
    return load().fingerprint();
  }

  @Override
  public float[] embed(String text) {
    String start = text.substring(0, Math.min(text.length(), MOST_CHARACTERS));
    float[] vector = remembered.get(start);
    if (vector == null) {
      try {
        vector = load().transformer().embed(start);
      } catch (OrtException e) {
        throw failure(e.getMessage());
      }
      if (remembered.size() >= MOST_REMEMBERED) {
        remembered.clear();
      }
      remembered.put(start, vector);
    }
    return vector.clone();
  }

  private synchronized Loaded load() {
    if (loaded == null) {
      try {
        byte[] weights = model.read();
        byte[] words = tokenizer.read();
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        digest.update(weights);
        loaded =
            new Loaded(
                new Transformer(weights, new String(words, UTF_8)),
                HexFormat.of().formatHex(digest.digest(words)));
      } catch (IOException | OrtException | NoSuchAlgorithmException e) {
        throw failure(e.getMessage());
      } catch (LinkageError e) {
        throw failure(
            "onnxruntime's native library did not load ("
                + Objects.requireNonNullElse(e.getCause(), e)
                + ")");
      }
    }
    return loaded;
  }

  private InputException failure(@Nullable String reason) {
    return new InputException("the sentence encoder " + name + " cannot run: " + reason);
  }
}
