package org.latens.encoder.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where a sentence-transformers folder keeps its parts.
 *
 * @param modules those that follow the transformer, in order
 */
record ModelFolder(Path root, Path transformer, List<ModelFolder.Step> modules) {
  /** A module: the name of its class in the library, and its config.json. */
  record Step(String type, Config config) {}

  static ModelFolder read(Path root) throws IOException {
    Path list = root.resolve("modules.json");
    if (!Files.exists(list)) {
      return new ModelFolder(root, root, List.of(new Step("Pooling", usualPooling(root))));
    }
    List<Step> steps = new ArrayList<>();
    for (Config module : Config.readList(list)) {
      steps.add(
          new Step(
              module
                  .require("type", String.class)
                  .replaceFirst("^sentence_transformers\\.(.*\\.)?", ""),
              Config.read(
                  inside(root, module.require("path", String.class)).resolve("config.json"))));
    }
    List<String> types = steps.stream().map(Step::type).toList();
    if (!String.join(" ", types).matches("Transformer Pooling( Dense| Normalize| Dropout)*")) {
      throw new IOException(
          "its modules are "
              + String.join(", ", types)
              + ", but Latens follows only Transformer and Pooling, and then Dense and Normalize");
    }
    Config pooling = steps.get(1).config();
    if (pooling.entries().isEmpty()) {
      throw new IOException(pooling.file() + " is missing or empty");
    }
    return new ModelFolder(
        root, steps.get(0).config().file().resolveSibling(""), steps.subList(1, steps.size()));
  }

  /** Failing a pooling module, the library takes the mean, or a causal model's last token. */
  private static Config usualPooling(Path root) throws IOException {
    Config pooling = Config.read(root.resolve("1_Pooling/config.json"));
    Config model = Config.read(root.resolve("config.json"));
    boolean causal =
        String.valueOf(model.entries().get("architectures")).contains("ForCausalLM")
            && model.flag("is_causal", true);
    return pooling.entries().isEmpty() && causal
        ? new Config(model.file(), Map.of("pooling_mode", Pooling.LAST.mode()))
        : pooling;
  }

  /** A place that a model's file names, which must not lead out of its folder. */
  static Path inside(Path folder, String place) throws IOException {
    if (place.matches("(?s)([/\\\\]|(.*[/\\\\])?\\.\\.([/\\\\]|$)|.*[:\\x00]).*")) {
      throw new IOException("it names " + place + ", which is outside its folder");
    }
    return folder.resolve(place);
  }

  /** An ONNX file, or failing that the weights alone. */
  Path model() throws IOException {
    return find(".onnx", "model.onnx", "onnx/model.onnx")
        .or(() -> Optional.of(transformer.resolve(Safetensors.FILE)).filter(Files::isRegularFile))
        .orElseThrow(
            () -> new IOException("there is no model.onnx or model.safetensors in " + root));
  }

  Path tokenizer() throws IOException {
    return find("tokenizer.json", "tokenizer.json")
        .orElseThrow(
            () ->
                new IOException(
                    "there is no tokenizer.json in "
                        + root
                        + "; a current sentence-transformers writes it when it saves"));
  }

  /** A file of the transformer's settings. */
  Config config(String name) throws IOException {
    return Config.read(transformer.resolve(name));
  }

  /** The settings that the library adds to the transformer's, whose file was once named by it. */
  Config sentenceConfig() throws IOException {
    for (String kind :
        List.of("bert", "roberta", "distilbert", "camembert", "albert", "xlm-roberta", "xlnet")) {
      if (Files.exists(transformer.resolve("sentence_" + kind + "_config.json"))) {
        return config("sentence_" + kind + "_config.json");
      }
    }
    return new Config(transformer, Map.of());
  }

  /** The first of the usual places that exists, or else the only file whose name ends alike. */
  private Optional<Path> find(String ending, String... places) {
    for (Path folder : List.of(transformer, root)) {
      for (String place : places) {
        if (Files.isRegularFile(folder.resolve(place))) {
          return Optional.of(folder.resolve(place));
        }
      }
    }
    for (Path folder : List.of(root, root.resolve("onnx"))) {
      File[] alike = folder.toFile().listFiles((parent, name) -> name.endsWith(ending));
      if (alike != null && alike.length == 1) {
        return Optional.of(alike[0].toPath());
      }
    }
    return Optional.empty();
  }
}
