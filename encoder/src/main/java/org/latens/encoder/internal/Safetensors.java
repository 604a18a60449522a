package org.latens.encoder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.platform.Fp16Conversions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A file of tensors: the length of a JSON header, that header, and the values. */
final class Safetensors {
  static final String FILE = "model.safetensors";

  private static final int LONGEST_HEADER = 100_000_000;

  /** The kinds of number that are read, by their names in the header. */
  enum Type {
    F32,
    F16,
    BF16
  }

  /** Where in the file a tensor's values are, row by row. */
  record Tensor(Type type, long position, long bytes) {}

  private final Path file;
  private final long size;
  private final long start;
  private final Config header;

  Safetensors(Path file) throws IOException {
    this.file = file;
    size = Files.size(file);
    long length = size < Long.BYTES ? -1 : bytes(0, Long.BYTES).getLong();
    if (length < 0 || length > Math.min(LONGEST_HEADER, size - Long.BYTES)) {
      throw damaged();
    }
    start = Long.BYTES + length;
    header = Config.parse(file, new String(bytes(Long.BYTES, length).array(), UTF_8));
  }

  boolean has(String name) {
    return header.entries().containsKey(name);
  }

  long[] shape(String name) throws IOException {
    if (!has(name)) {
      throw new IOException(file + " has no " + name);
    }
    List<?> sides = header.section(name).require("shape", List.class);
    if (sides.isEmpty()
        || !sides.stream().allMatch(side -> side instanceof Long n && n > 0 && n < size)) {
      throw damaged();
    }
    return sides.stream().mapToLong(Long.class::cast).toArray();
  }

  Tensor find(String name) throws IOException {
    double count = Arrays.stream(shape(name)).asDoubleStream().reduce(1, (a, b) -> a * b);
    Config tensor = header.section(name);
    Type type =
        Arrays.stream(Type.values())
            .filter(each -> each.name().equals(tensor.entries().get("dtype")))
            .findFirst()
            .orElseThrow(() -> tensor.unsupported("dtype"));
    double bytes = count * (type == Type.F32 ? Float.BYTES : Short.BYTES);
    if (!(tensor.entries().get("data_offsets") instanceof List<?> ends
        && ends.size() == 2
        && ends.get(0) instanceof Long offset
        && offset >= 0
        && offset + bytes <= size - start)) {
      throw damaged();
    }
    return new Tensor(type, start + offset, (long) bytes);
  }

  /** The values of a small tensor that must have this shape. */
  float[] read(String name, long... shape) throws IOException {
    if (!Arrays.equals(shape(name), shape)) {
      throw new IOException(file + " has no " + name + " of shape " + Arrays.toString(shape));
    }
    Tensor tensor = find(name);
    ByteBuffer stored = bytes(tensor.position, tensor.bytes);
    float[] values = new float[(int) Arrays.stream(shape).reduce(1, (a, b) -> a * b)];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          switch (tensor.type) {
            case F32 -> stored.getFloat();
            case F16 -> Fp16Conversions.fp16ToFloat(stored.getShort());
            case BF16 -> Fp16Conversions.bf16ToFloat(stored.getShort());
          };
    }
    return values;
  }

  private ByteBuffer bytes(long position, long count) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(position);
      return ByteBuffer.wrap(in.readNBytes(Math.toIntExact(count))).order(ByteOrder.LITTLE_ENDIAN);
    }
  }

  private IOException damaged() {
    return new IOException(file + " is damaged");
  }
}
