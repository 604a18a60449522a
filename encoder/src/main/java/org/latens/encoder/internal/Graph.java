package org.latens.encoder.internal;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * An ONNX graph in the making, whose weights stay where they are in model.safetensors. Each method
 * returns the name of the value that it adds.
 */
final class Graph {
  private static final int OPSET = 20;
  private static final int IR_VERSION = 9;

  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("encoder");
  private final Safetensors weights;
  private final String prefix;

  /** A model that was saved with a head has its type before each name. */
  Graph(Safetensors weights, String prefix) {
    this.weights = weights;
    this.prefix = prefix;
  }

  /** A negative side may have any length. */
  String input(String name, DataType type, long... shape) {
    describe(graph.addInputBuilder(), name, type, shape);
    return name;
  }

  boolean has(String name) {
    return weights.has(name) || weights.has(prefix + name);
  }

  long[] shape(String name) throws IOException {
    return weights.shape(stored(name));
  }

  private String stored(String name) {
    return weights.has(prefix + name) ? prefix + name : name;
  }

  String weight(String name) throws IOException {
    Safetensors.Tensor place = weights.find(stored(name));
    DataType type =
        switch (place.type()) {
          case F32 -> DataType.FLOAT;
          case F16 -> DataType.FLOAT16;
          case BF16 -> DataType.BFLOAT16;
        };
    TensorProto.Builder tensor =
        tensor(type, shape(name)).setDataLocation(TensorProto.DataLocation.EXTERNAL);
    tensor.addExternalDataBuilder().setKey("location").setValue(Safetensors.FILE);
    tensor.addExternalDataBuilder().setKey("offset").setValue("" + place.position());
    tensor.addExternalDataBuilder().setKey("length").setValue("" + place.bytes());
    return type == DataType.FLOAT
        ? tensor.getName()
        : node("Cast", Map.of("to", DataType.FLOAT_VALUE), tensor.getName());
  }

  String integers(long... values) {
    return tensor(DataType.INT64, values.length)
        .addAllInt64Data(Arrays.stream(values).boxed().toList())
        .getName();
  }

  String scalar(double value) {
    return tensor(DataType.FLOAT).addFloatData((float) value).getName();
  }

  String reshape(String value, long... shape) {
    return node("Reshape", value, integers(shape));
  }

  String transpose(String value, long... axes) {
    return node("Transpose", Map.of("perm", axes), value);
  }

  String rows(String value, long from, long to) {
    return node("Slice", value, integers(from), integers(to));
  }

  String node(String operator, String... inputs) {
    return node(operator, Map.of(), inputs);
  }

  String node(String operator, Map<String, ?> attributes, String... inputs) {
    String output = "value" + graph.getNodeCount();
    NodeProto.Builder node = graph.addNodeBuilder().setOpType(operator);
    node.addAllInput(List.of(inputs)).addOutput(output);
    attributes.forEach((name, value) -> fill(node.addAttributeBuilder().setName(name), value));
    return output;
  }

  /** The model whose output is a batch of one with these rows. */
  byte[] finish(String rows) {
    String batch = node("Unsqueeze", rows, integers(0));
    describe(graph.addOutputBuilder(), batch, DataType.FLOAT, 1, -1, -1);
    ModelProto.Builder model = ModelProto.newBuilder().setIrVersion(IR_VERSION).setGraph(graph);
    model.addOpsetImportBuilder().setVersion(OPSET);
    return model.build().toByteArray();
  }

  private TensorProto.Builder tensor(DataType type, long... shape) {
    String name = "constant" + graph.getInitializerCount();
    return graph
        .addInitializerBuilder()
        .setName(name)
        .setDataType(type.getNumber())
        .addAllDims(Arrays.stream(shape).boxed().toList());
  }

  private static void fill(AttributeProto.Builder attribute, Object value) {
    if (value instanceof Integer whole) {
      attribute.setType(AttributeType.INT).setI(whole);
    } else if (value instanceof Float real) {
      attribute.setType(AttributeType.FLOAT).setF(real);
    } else if (value instanceof long[] list) {
      attribute.setType(AttributeType.INTS).addAllInts(Arrays.stream(list).boxed().toList());
    } else {
      attribute.setType(AttributeType.STRING).setS(ByteString.copyFromUtf8(value.toString()));
    }
  }

  private static void describe(
      ValueInfoProto.Builder value, String name, DataType type, long... shape) {
    var tensor = value.setName(name).getTypeBuilder().getTensorTypeBuilder();
    tensor.setElemType(type.getNumber());
    for (long side : shape) {
      var dimension = tensor.getShapeBuilder().addDimBuilder();
      if (side >= 0) {
        dimension.setDimValue(side);
      }
    }
  }
}
