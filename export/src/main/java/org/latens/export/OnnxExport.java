package org.latens.export;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.latens.core.InputException;
import org.latens.core.internal.AtomicFile;
import org.latens.core.internal.Json;
import org.latens.core.internal.Names;
import org.latens.core.internal.Version;
import org.latens.labels.Tagger;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.store.ModelFile;

/**
 * Writes a tagger as an ONNX model, with its handling of missing values, categories and scaling.
 *
 * <p>The input {@code features} holds floats, rows by {@link Tagger#numericNames()}, with NaN for a
 * missing value. The input {@code categories} holds strings, rows by {@link
 * Tagger#categoryNames()}. Either is absent if it would have no column. The outputs {@code scores}
 * (floats) and {@code tags} (booleans) are rows by {@link Tagger#labels()}.
 */
public final class OnnxExport {
  private static final int IR_VERSION = 7;
  private static final int OPSET = 13;
  private static final int ML_OPSET = 2;

  private OnnxExport() {}

  /**
   * Writes the file, which replaces an earlier one only when it is complete.
   *
   * @throws InputException naming the part of the model that has no ONNX form, if there is one
   */
  public static void write(Tagger tagger, Path file) throws IOException {
    AtomicFile.write(file, convert(tagger)::writeTo);
  }

  /** As {@link #write(Tagger, Path)}, to a stream that is left open. */
  public static void write(Tagger tagger, OutputStream out) throws IOException {
    convert(tagger).writeTo(out);
  }

  private static ModelProto convert(Tagger tagger) throws IOException {
    if (!tagger.textNames().isEmpty()) {
      throw new InputException(
          "the text column "
              + Names.quote(tagger.textNames())
              + " cannot be exported, since ONNX cannot split words as Latens does; predict with"
              + " Latens itself, or train on numeric features of the text");
    }
    if (tagger.pictureName().isPresent()) {
      throw new InputException(
          "a model of pictures cannot be exported, since it does not hold their encoder; predict with Latens itself, or train on vectors that you compute");
    }
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    tagger.save(saved);
    Model model =
        ModelFile.read(new ByteArrayInputStream(saved.toByteArray()), "the model", Model::read);
    OnnxGraph graph = new OnnxGraph();
    String rows = new OnnxFeatures(graph).encode(model.encoder().toPart());
    String scores = model.scorer().formula(new OnnxAlgebra(graph, tagger.method()), rows);
    String tags =
        tagger.isSingleLabel()
            ? graph.op(
                "Equal",
                graph.opWith("ArgMax", "axis", 1, scores),
                graph.integers(LongStream.range(0, tagger.labels().size()).toArray()))
            : graph.op("GreaterOrEqual", scores, graph.vector(tagger.thresholds()));
    graph.output("scores", scores, DataType.FLOAT, tagger.labels().size());
    graph.output("tags", tags, DataType.BOOL, tagger.labels().size());

    ModelProto.Builder proto =
        ModelProto.newBuilder()
            .setIrVersion(IR_VERSION)
            .setProducerName("Latens")
            .setProducerVersion(Version.CURRENT)
            .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain("").setVersion(OPSET))
            .setGraph(graph.build(tagger.method()))
            .addMetadataProps(property("labels", tagger.labels()))
            .addMetadataProps(property("features", tagger.numericNames()))
            .addMetadataProps(property("categories", tagger.categoryNames()))
            .addMetadataProps(property("thresholds", tagger.thresholds()))
            .addMetadataProps(property("settings", tagger.settings()));
    if (!tagger.categoryNames().isEmpty()) {
      proto.addOpsetImport(
          OperatorSetIdProto.newBuilder().setDomain(OnnxGraph.ML_DOMAIN).setVersion(ML_OPSET));
    }
    return proto.build();
  }

  private static StringStringEntryProto property(String key, Object value) {
    return StringStringEntryProto.newBuilder().setKey(key).setValue(Json.compact(value)).build();
  }
}
