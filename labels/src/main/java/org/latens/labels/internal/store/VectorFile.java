package org.latens.labels.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import org.latens.core.internal.Originals;

/**
 * The vectors that one encoder has given, by the SHA-256 of their inputs. Each is appended as soon
 * as it is known: the digest, the floats, and a CRC-32 of both. A damaged one is ignored.
 */
public final class VectorFile implements Closeable {
  private static final int KEY_BYTES = 32;

  private final Path path;
  private final int length;
  private final int recordBytes;
  private final FileChannel out;

  /** The file for an encoder's fingerprint. It and the folder are made if need be. */
  public VectorFile(Path folder, String fingerprint, int length) throws IOException {
    byte[] name = Originals.sha256().digest((length + " " + fingerprint).getBytes(UTF_8));
    this.path =
        Files.createDirectories(folder).resolve(HexFormat.of().formatHex(name, 0, 8) + ".bin");
    this.length = length;
    this.recordBytes = KEY_BYTES + Float.BYTES * length + Integer.BYTES;
    this.out = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    // A run that was stopped may have left a part of a record.
    long torn = out.size() % recordBytes;
    if (torn > 0) {
      out.truncate(out.size() - torn);
    }
  }

  /** The vectors that it has of these digests, which are in hexadecimal. */
  public Map<String, float[]> read(Set<String> digests) throws IOException {
    Map<String, float[]> found = new HashMap<>();
    byte[] record = new byte[recordBytes];
    ByteBuffer fields = ByteBuffer.wrap(record);
    try (InputStream in = new BufferedInputStream(Files.newInputStream(path))) {
      while (in.readNBytes(record, 0, recordBytes) == recordBytes) {
        String digest = HexFormat.of().formatHex(record, 0, KEY_BYTES);
        if (digests.contains(digest)
            && fields.getInt(recordBytes - Integer.BYTES) == checksum(record)) {
          float[] vector = new float[length];
          fields.position(KEY_BYTES).asFloatBuffer().get(vector);
          found.put(digest, vector);
        }
      }
    }
    return found;
  }

  public synchronized void add(byte[] digest, float[] vector) throws IOException {
    ByteBuffer record = ByteBuffer.allocate(recordBytes).put(digest);
    record.asFloatBuffer().put(vector);
    record.putInt(recordBytes - Integer.BYTES, checksum(record.array())).rewind();
    while (record.hasRemaining()) {
      out.write(record);
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private static int checksum(byte[] record) {
    CRC32 sum = new CRC32();
    sum.update(record, 0, record.length - Integer.BYTES);
    return (int) sum.getValue();
  }
}
