package org.latens.encoder.internal.hub;

import java.util.List;
import org.latens.core.internal.Names;

/**
 * A model on the hub, pinned to one commit and to the SHA-256 of each file.
 *
 * @param fingerprint that of the encoder which these files make
 */
public record HubModel(
    String name,
    String input,
    String repository,
    String commit,
    String fingerprint,
    List<HubModel.File> files) {
  public static final String TEXT = "text";
  public static final String PICTURES = "pictures";

  /** A file's place in the repository and in the model's folder. */
  public record File(String path, long bytes, String digest) {}

  public static final HubModel MINILM =
      new HubModel(
          "minilm",
          TEXT,
          "Xenova/all-MiniLM-L6-v2",
          "751bff37182d3f1213fa05d7196b954e230abad9",
          "6ea94d8f890e7e0ec326cd8e75eacdcbed9611a0c3d7cbff4e5eac08969213a8",
          List.of(
              new File(
                  "onnx/model_quantized.onnx",
                  22_972_370,
                  "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"),
              new File(
                  "tokenizer.json",
                  711_661,
                  "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0")));

  public static final List<HubModel> ALL =
      List.of(
          new HubModel(
              "dinov2-small",
              PICTURES,
              "facebook/dinov2-small",
              "ed25f3a31f01632728cabb09d1542f84ab7b0056",
              "4880b7d20067f291a974da6b747187d4c8ab46b1bebea76960e375e80a8277da",
              List.of(
                  new File(
                      "config.json",
                      547,
                      "1809f83e3bdb1609a501a610ad4a742f4fd8ae44d72ca4aa0df52d1f2ac8628d"),
                  new File(
                      "preprocessor_config.json",
                      436,
                      "14e780d86fa1861f8751f868d7f45425b5feb55c38ca26f152ca5097ab30f828"),
                  new File(
                      "model.safetensors",
                      88_249_960,
                      "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"))),
          new HubModel(
              "multilingual-minilm",
              TEXT,
              "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
              "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
              "432d3ca23de4deb1bb72c5a332d78d1064b1c2476c6f962654e27cb522bb7e90",
              List.of(
                  new File(
                      "1_Pooling/config.json",
                      190,
                      "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"),
                  new File(
                      "config.json",
                      645,
                      "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
                  new File(
                      "config_sentence_transformers.json",
                      122,
                      "b8c64b5cece00d8424b4896ea75b512b6008576088497609dfeb6bd63e6d36b8"),
                  new File(
                      "modules.json",
                      229,
                      "8f4b264b80206c830bebbdcae377e137925650a433b689343a63bdc9b3145460"),
                  new File(
                      "sentence_bert_config.json",
                      53,
                      "70f4448f31320443fe3557cacea5abf2dcc4915dda8c80646bec9f3bb0aa5a1f"),
                  new File(
                      "tokenizer.json",
                      9_081_518,
                      "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"),
                  new File(
                      "tokenizer_config.json",
                      526,
                      "5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b"),
                  new File(
                      "model.safetensors",
                      470_641_600,
                      "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"))),
          MINILM);

  public static HubModel named(String name) {
    return named("model", name, ALL);
  }

  public static HubModel named(String name, String input) {
    return named(
        "model for " + input, name, ALL.stream().filter(each -> each.input.equals(input)).toList());
  }

  private static HubModel named(String kind, String name, List<HubModel> models) {
    return models.get(Names.require(kind, name, models.stream().map(HubModel::name).toList()));
  }

  public long bytes() {
    return files.stream().mapToLong(File::bytes).sum();
  }
}
