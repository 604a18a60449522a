package org.latens.export;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto.Dimension;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.latens.core.InputException;
import org.latens.core.internal.Memory;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Blocks;

/** Builds an ONNX graph. Each method that makes a value returns the value's name. */
final class OnnxGraph {
  static final String ML_DOMAIN = "ai.onnx.ml";

  /** Protocol buffers allow no larger message, and runtimes no larger constant. */
  static final long MOST_BYTES = 2_000_000_000L;

  private final GraphProto.Builder graph = GraphProto.newBuilder();
  private long bytes;

  String input(String name, DataType type, int columns) {
    graph.addInput(table(name, type, columns));
    return name;
  }

  void output(String name, String value, DataType type, int columns) {
    graph.addNode(NodeProto.newBuilder().setOpType("Identity").addInput(value).addOutput(name));
    graph.addOutput(table(name, type, columns));
  }

  String op(String type, String... inputs) {
    return add(node(type, inputs));
  }

  /** An operator with one whole-number attribute. */
  String opWith(String type, String attribute, int value, String... inputs) {
    return add(node(type, inputs).addAttribute(integer(attribute, value)));
  }

  /** The given columns of a table. */
  String columns(String table, int[] columns) {
    return opWith(
        "Gather", "axis", 1, table, integers(Arrays.stream(columns).asLongStream().toArray()));
  }

  /** Each row's sum of squares, as one column. */
  String squaredLengths(String table) {
    return op("ReduceSum", op("Mul", table, table), integers(1));
  }

  /** A 0/1 column for each level of one column of a table of strings. */
  String oneHot(String table, int column, List<String> levels) {
    String values = op("Squeeze", columns(table, new int[] {column}), integers(1));
    AttributeProto.Builder known =
        AttributeProto.newBuilder().setName("cats_strings").setType(AttributeType.STRINGS);
    levels.forEach(level -> known.addStrings(ByteString.copyFromUtf8(level)));
    return add(
        node("OneHotEncoder", values)
            .setDomain(ML_DOMAIN)
            .addAttribute(known)
            .addAttribute(integer("zeros", 1)));
  }

  String scalar(double value) {
    return floats(new float[] {(float) value});
  }

  String vector(float[] values) {
    return floats(values, values.length);
  }

  String vector(double[] values) {
    return vector(Blocks.floats(values));
  }

  String matrix(FloatBlock block) {
    ByteBuffer raw = reserve((long) Float.BYTES * block.rows() * block.columns());
    for (int row = 0; row < block.rows(); row++) {
      for (int column = 0; column < block.columns(); column++) {
        raw.putFloat(block.get(row, column));
      }
    }
    return constant(DataType.FLOAT, raw, block.rows(), block.columns());
  }

  String integers(long... values) {
    ByteBuffer raw = reserve((long) Long.BYTES * values.length);
    raw.asLongBuffer().put(values);
    return constant(DataType.INT64, raw, values.length);
  }

  GraphProto build(String name) {
    return graph.setName(name).build();
  }

  private String floats(float[] values, long... shape) {
    ByteBuffer raw = reserve((long) Float.BYTES * values.length);
    raw.asFloatBuffer().put(values);
    return constant(DataType.FLOAT, raw, shape);
  }

  private ByteBuffer reserve(long size) {
    bytes += size;
    if (bytes > MOST_BYTES) {
      throw new InputException(
          "the model cannot be exported: it is above ONNX's limit of 2 GB; predict with Latens itself");
    }
    Memory.require("the ONNX export", 2.0 * (bytes + size));
    return ByteBuffer.allocate((int) size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private String constant(DataType type, ByteBuffer raw, long... shape) {
    String name = "constant_" + graph.getInitializerCount();
    graph.addInitializer(
        TensorProto.newBuilder()
            .setName(name)
            .setDataType(type.getNumber())
            .addAllDims(Arrays.stream(shape).boxed().toList())
            .setRawData(ByteString.copyFrom(raw.rewind())));
    return name;
  }

  private String add(NodeProto.Builder node) {
    String name = node.getOpType() + "_" + graph.getNodeCount();
    graph.addNode(node.setName(name).addOutput(name));
    return name;
  }

  private static NodeProto.Builder node(String type, String... inputs) {
    return NodeProto.newBuilder().setOpType(type).addAllInput(List.of(inputs));
  }

  private static AttributeProto integer(String name, int value) {
    return AttributeProto.newBuilder().setName(name).setType(AttributeType.INT).setI(value).build();
  }

  private static ValueInfoProto table(String name, DataType type, int columns) {
    TensorShapeProto.Builder shape =
        TensorShapeProto.newBuilder()
            .addDim(Dimension.newBuilder().setDimParam("rows"))
            .addDim(Dimension.newBuilder().setDimValue(columns));
    TypeProto.Tensor.Builder tensor =
        TypeProto.Tensor.newBuilder().setElemType(type.getNumber()).setShape(shape);
    return ValueInfoProto.newBuilder()
        .setName(name)
        .setType(TypeProto.newBuilder().setTensorType(tensor))
        .build();
  }
}
