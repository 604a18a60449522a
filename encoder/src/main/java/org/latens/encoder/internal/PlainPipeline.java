package org.latens.encoder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.OrtException;
import java.io.IOException;

/**
 * The mean over BERT's word pieces, from two files. The bundled model is read this way, and so was
 * every folder in release 0.1.0, so stored models depend on these vectors and this fingerprint.
 */
final class PlainPipeline implements Pipeline {
  private final WordPieces pieces;
  private final Transformer transformer;
  private final String fingerprint;

  PlainPipeline(byte[] model, byte[] tokenizer) throws IOException, OrtException {
    pieces = new WordPieces(new String(tokenizer, UTF_8));
    transformer = new Transformer(Sessions.open(model));
    fingerprint = new Fingerprint().add(model).add(tokenizer).finish();
  }

  @Override
  public String fingerprint() {
    return fingerprint;
  }

  @Override
  public int mostTokens() {
    return WordPieces.MOST_TOKENS;
  }

  @Override
  public float[] embed(String text) throws OrtException {
    return Pooling.MEAN.apply(transformer.run(pieces.of(text)), 0);
  }
}
