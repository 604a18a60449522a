package org.latens.encoder.internal;

import ai.onnxruntime.OrtException;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What sentence-transformers does with a folder: prompt, tokens, transformer, pooling, layers. */
final class FolderPipeline implements Pipeline {
  /** BERT's limit, for a folder that states none. */
  private static final int USUAL_TOKENS = 512;

  private final String prompt;
  private final int mostTokens;
  private final Tokenizer tokenizer;
  private final Transformer transformer;
  private final boolean poolsItself;
  private final List<Pooling> poolings;
  private final int tokensLeftOut;
  private final Optional<Integer> width;
  private final List<Layer> layers = new ArrayList<>();
  private final String fingerprint;

  /** Model files keep the fingerprint, so what is added to it, and in which order, is fixed. */
  FolderPipeline(ModelFolder folder) throws IOException, OrtException {
    Path model = folder.model();
    Config whole = Config.read(folder.root().resolve("config_sentence_transformers.json"));
    Config sentence = folder.sentenceConfig();
    refuseOtherTasks(whole, sentence);
    Optional<String> promptName = whole.find("default_prompt_name", String.class);
    prompt =
        promptName.isEmpty()
            ? ""
            : whole.section("prompts").require(promptName.get(), String.class);

    Config words = Config.read(folder.tokenizer());
    Config wordSettings = folder.config("tokenizer_config.json");
    mostTokens = mostTokens(sentence, wordSettings, folder.config("config.json"), words);
    String definition =
        Tokenizer.definition(
            words, wordSettings, mostTokens, sentence.flag("do_lower_case", false));
    tokenizer = new Tokenizer(definition);

    Config pooling = folder.modules().get(0).config();
    poolings = Pooling.of(pooling);
    tokensLeftOut =
        prompt.isEmpty() || pooling.flag("include_prompt", true)
            ? 0
            : tokenizer.lengthOfPrompt(prompt);
    Optional<Integer> formerWidth = pooling.count("word_embedding_dimension");
    width = pooling.count("embedding_dimension").or(() -> formerWidth);

    Fingerprint print = new Fingerprint().add(definition).add(prompt).add("" + tokensLeftOut);
    poolings.forEach(each -> print.add(each.mode()));
    addLayers(folder, whole, print);
    transformer =
        new Transformer(
            Sessions.open(
                model, weights -> new TextGraph(folder.config("config.json"), weights), print));
    fingerprint = print.finish();
    poolsItself = transformer.pools();
    if (poolsItself && layers.stream().anyMatch(Dense.class::isInstance)) {
      throw new IOException(
          model + " gives no vectors of tokens, so it is unclear whether it holds the dense layer");
    }
  }

  private static void refuseOtherTasks(Config whole, Config sentence) throws IOException {
    whole.expect("model_type", "SentenceTransformer");
    sentence.expect("transformer_task", "feature-extraction");
    sentence.expect("module_output_name", "token_embeddings");
    sentence.expect("processing_kwargs", Map.of());
    sentence.section("modality_config").expect("message", Map.of());
    for (String key : List.of("tokenizer_args", "processor_kwargs")) {
      if (!Set.of("trust_remote_code").containsAll(sentence.section(key).entries().keySet())) {
        throw sentence.unsupported(key);
      }
    }
  }

  private static int mostTokens(Config sentence, Config wordSettings, Config model, Config words)
      throws IOException {
    Optional<Integer> limit =
        Stream.of(wordSettings.count("model_max_length"), model.count("max_position_embeddings"))
            .flatMap(Optional::stream)
            .min(Integer::compare);
    int last = words.section("truncation").count("max_length").orElse(USUAL_TOKENS);
    int most = sentence.count("max_seq_length").or(() -> limit).orElse(last);
    if (most < 3) {
      throw new IOException("its limit of " + most + " tokens leaves no room for a text");
    }
    return most;
  }

  private void addLayers(ModelFolder folder, Config whole, Fingerprint print) throws IOException {
    for (ModelFolder.Step step : folder.modules()) {
      Config module = step.config();
      module.expect("module_input_name", "sentence_embedding");
      module.expect("module_output_name", "sentence_embedding");
      if (step.type().equals("Dense")) {
        layers.add(new Dense(module));
        print.add(Dense.activationName(module)).add(module.file().resolveSibling(Safetensors.FILE));
      } else if (step.type().equals("Normalize")) {
        layers.add(Layer::normalise);
        print.add(step.type());
      }
    }
    whole
        .count("truncate_dim")
        .ifPresent(
            kept -> {
              layers.add(vector -> Arrays.copyOf(vector, Math.min(kept, vector.length)));
              print.add("" + kept);
            });
  }

  @Override
  public String fingerprint() {
    return fingerprint;
  }

  @Override
  public int mostTokens() {
    return mostTokens;
  }

  @Override
  public float[] embed(String text) throws IOException, OrtException {
    long[] tokens = tokenizer.of(prompt + text);
    // Without end marks, a text of characters that the normaliser drops has no token at all.
    return tokens.length == 0 ? new float[embed(new long[1]).length] : embed(tokens);
  }

  private float[] embed(long[] tokens) throws IOException, OrtException {
    float[] vector = pooled(tokens);
    for (Layer layer : layers) {
      vector = layer.apply(vector);
    }
    return vector;
  }

  private float[] pooled(long[] tokens) throws IOException, OrtException {
    float[][] vectors = transformer.run(tokens);
    if (poolsItself) {
      return vectors[0];
    }
    int found = vectors[0].length;
    if (found != width.orElse(found)) {
      throw new IOException(
          "its first output has "
              + found
              + " values a token, but its pooling takes "
              + width.get());
    }
    FloatBuffer joined = FloatBuffer.allocate(poolings.size() * found);
    for (Pooling pooling : poolings) {
      joined.put(pooling.apply(vectors, Math.min(tokensLeftOut, vectors.length - 1)));
    }
    return joined.array();
  }
}
