package org.latens.io.internal.records;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.latens.io.internal.Archive;
import org.latens.io.internal.Source;

/** Parquet's codecs in plain Java. The library's own need Hadoop's run time and native code. */
final class ParquetCodecs implements CompressionCodecFactory {
  private final Source source;

  ParquetCodecs(Source source) {
    this.source = source;
  }

  /** Always Snappy, which every reader has. */
  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    return new BytesInputCompressor() {
      private final SnappyCompressor snappy = new SnappyCompressor();

      @Override
      public BytesInput compress(BytesInput page) throws IOException {
        byte[] plain = page.toInputStream().readAllBytes();
        byte[] packed = new byte[snappy.maxCompressedLength(plain.length)];
        return BytesInput.from(
            packed, 0, snappy.compress(plain, 0, plain.length, packed, 0, packed.length));
      }

      @Override
      public CompressionCodecName getCodecName() {
        return CompressionCodecName.SNAPPY;
      }

      @Override
      public void release() {}
    };
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return new BytesInputDecompressor() {
      @Override
      public BytesInput decompress(BytesInput page, int size) throws IOException {
        if (size > Archive.mostBytes(source.size())) {
          throw new IOException("a page is larger than the file can hold");
        }
        return switch (codec) {
          case UNCOMPRESSED -> page;
          case GZIP -> BytesInput.from(new GZIPInputStream(page.toInputStream()).readNBytes(size));
          case SNAPPY -> unpack(new SnappyDecompressor(), page, size);
          case ZSTD -> unpack(new ZstdDecompressor(), page, size);
          case LZ4_RAW -> unpack(new Lz4Decompressor(), page, size);
          default ->
              throw source.error(
                  "Latens does not read " + codec + " compression; save it with snappy or zstd");
        };
      }

      @Override
      public void decompress(ByteBuffer page, int length, ByteBuffer into, int size)
          throws IOException {
        BytesInput packed = BytesInput.from(page.slice(page.position(), length));
        into.put(decompress(packed, size).toInputStream().readAllBytes());
      }

      @Override
      public void release() {}
    };
  }

  @Override
  public void release() {}

  /** A page that is unpacked as it is read, where the codec allows that and it is worth it. */
  InputStream stream(CompressionCodecName codec, InputStream packed, int size) throws IOException {
    if (codec == CompressionCodecName.UNCOMPRESSED) {
      return packed;
    }
    if (codec == CompressionCodecName.GZIP) {
      return new GZIPInputStream(packed);
    }
    if (codec == CompressionCodecName.ZSTD) {
      return new ZstdInputStream(packed);
    }
    if (codec == CompressionCodecName.SNAPPY && size > SnappyStream.WINDOW) {
      return new SnappyStream(packed);
    }
    return getDecompressor(codec)
        .decompress(BytesInput.from(packed.readAllBytes()), size)
        .toInputStream();
  }

  private static BytesInput unpack(Decompressor codec, BytesInput page, int size)
      throws IOException {
    byte[] packed = page.toInputStream().readAllBytes();
    byte[] plain = new byte[size];
    return BytesInput.from(
        plain, 0, size == 0 ? 0 : codec.decompress(packed, 0, packed.length, plain, 0, size));
  }
}
