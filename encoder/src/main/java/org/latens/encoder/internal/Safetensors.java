package org.latens.encoder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.platform.Fp16Conversions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A small file of tensors: the length of a JSON header, that header, and the values. */
final class Safetensors {
  private final byte[] bytes;
  private final int start;
  private final Config header;

  Safetensors(Path file) throws IOException {
    bytes = Files.readAllBytes(file);
    long length = bytes.length < Long.BYTES ? -1 : from(0).getLong();
    if (length < 0 || length > bytes.length - Long.BYTES) {
      throw new IOException(file + " is damaged");
    }
    start = Long.BYTES + (int) length;
    header = Config.parse(file, new String(bytes, Long.BYTES, (int) length, UTF_8));
  }

  /** The values of a tensor that must have this shape, row by row. */
  float[] read(String name, long... shape) throws IOException {
    Config tensor = header.section(name);
    List<Long> sides = Arrays.stream(shape).boxed().toList();
    if (!sides.equals(tensor.entries().get("shape"))) {
      throw new IOException(header.file() + " has no " + name + " of shape " + sides);
    }
    String type = tensor.require("dtype", String.class);
    long count = Arrays.stream(shape).reduce(1, (a, b) -> a * b);
    long size = count * (type.equals("F32") ? Float.BYTES : Short.BYTES);
    if (!(tensor.entries().get("data_offsets") instanceof List<?> ends
        && ends.size() == 2
        && ends.get(0) instanceof Long offset
        && offset >= 0
        && offset <= bytes.length - start - size)) {
      throw new IOException(header.file() + " is damaged");
    }
    ByteBuffer stored = from(start + offset.intValue());
    float[] values = new float[(int) count];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          switch (type) {
            case "F32" -> stored.getFloat();
            case "F16" -> Fp16Conversions.fp16ToFloat(stored.getShort());
            case "BF16" -> Fp16Conversions.bf16ToFloat(stored.getShort());
            default -> throw tensor.unsupported("dtype");
          };
    }
    return values;
  }

  private ByteBuffer from(int position) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(position);
  }
}
