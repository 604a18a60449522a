package org.latens.io.internal.records;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.internal.Memory;
import org.latens.io.internal.Source;
import org.latens.io.internal.records.ParquetPages.Page;

/**
 * A Parquet column of files, read by the record's position. One file is in memory at a time, though
 * a page may hold a thousand. Reading forwards is quick; a step back starts the page again.
 */
final class ParquetBytes {
  private record Place(ParquetPages chunk, Page page) {}

  /** A page's values that are not null, by their positions. */
  private interface Values {
    byte[] get(int position) throws IOException;
  }

  private final Source source;
  private final ColumnDescriptor column;
  private final List<ColumnChunkMetaData> chunks;

  /** By the position of their first records. */
  private final NavigableMap<Long, Place> places = new TreeMap<>();

  private int chunksSeen;
  private long recordsSeen;

  /** Of the current page: its first record, and each one's level and position among the values. */
  private long first;

  private int[] levels = {};
  private int[] positions = {};
  private Values values = position -> new byte[0];

  ParquetBytes(Source source, ColumnDescriptor column, List<BlockMetaData> blocks) {
    this.source = source;
    this.column = column;
    this.chunks =
        blocks.stream()
            .flatMap(block -> block.getColumns().stream())
            .filter(chunk -> Arrays.equals(chunk.getPath().toArray(), column.getPath()))
            .toList();
  }

  /** Null if the record has no file. */
  synchronized byte @Nullable [] read(long record) throws IOException {
    try {
      source.requireUnchanged();
      if ((record < first || record >= first + levels.length) && !turnTo(record)) {
        return null;
      }
      int k = (int) (record - first);
      return levels[k] == column.getMaxDefinitionLevel() ? values.get(positions[k]) : null;
    } catch (InputException e) {
      levels = new int[0];
      throw new IOException("cannot be read (" + e.getMessage() + ")", e);
    } catch (IOException | RuntimeException e) {
      levels = new int[0];
      throw new IOException("is in a damaged part of the Parquet file", e);
    }
  }

  /** Some records for the library's reader, with a page for each. */
  PageReader pages(long from, long count) {
    return new PageReader() {
      private long next = from;

      @Override
      public @Nullable DictionaryPage readDictionaryPage() {
        return null;
      }

      @Override
      public long getTotalValueCount() {
        return count;
      }

      @Override
      public DataPage readPage() {
        try {
          return pageOf(next++);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }

  private synchronized DataPage pageOf(long record) throws IOException {
    byte[] file = read(record);
    byte[] runOfOne = {2, (byte) levels[(int) (record - first)]};
    BytesInput plain =
        file == null
            ? BytesInput.empty()
            : BytesInput.concat(BytesInput.fromInt(file.length), BytesInput.from(file));
    return DataPageV2.uncompressed(
        1,
        file == null ? 1 : 0,
        1,
        BytesInput.empty(),
        BytesInput.from(runOfOne),
        Encoding.PLAIN,
        plain,
        Statistics.noopStats(column.getPrimitiveType()));
  }

  /** False if the file has fewer records. */
  private boolean turnTo(long record) throws IOException {
    try (FileChannel file = FileChannel.open(source.path())) {
      for (; recordsSeen <= record && chunksSeen < chunks.size(); chunksSeen++) {
        ParquetPages chunk = ParquetPages.of(source, file, chunks.get(chunksSeen));
        for (Page page : chunk.pages()) {
          places.put(recordsSeen, new Place(chunk, page));
          recordsSeen += page.values();
        }
      }
      Map.Entry<Long, Place> found = places.floorEntry(record);
      if (found == null || record >= recordsSeen) {
        return false;
      }
      Place place = found.getValue();
      Memory.require("reading a page of " + source.name(), 8.0 * place.page.values());
      first = found.getKey();
      levels = new int[place.page.values()];
      positions = new int[levels.length];
      if (place.page.encoding() == Encoding.PLAIN || place.page.encoding().usesDictionary()) {
        stream(place);
      } else {
        hold(place, file);
      }
      return true;
    }
  }

  private void stream(Place place) throws IOException {
    InputStream in = place.chunk.stream(place.page);
    int most = column.getMaxDefinitionLevel();
    var packedLevels =
        new RunLengthBitPackingHybridDecoder(
            BytesUtils.getWidthFromMaxInt(most),
            new ByteArrayInputStream(levelBytes(place.page, in)));
    var indices =
        place.page.encoding().usesDictionary()
            ? new RunLengthBitPackingHybridDecoder(Math.max(0, in.read()), in)
            : null;
    for (int k = 0, present = 0; k < levels.length; k++) {
      levels[k] = most == 0 ? 0 : packedLevels.readInt();
      if (levels[k] == most) {
        positions[k] = indices == null ? present++ : indices.readInt();
      }
    }
    values =
        indices == null
            ? new PlainValues(place, in)
            : new PlainValues(new Place(place.chunk, place.chunk.dictionary()), null);
  }

  /** The definition levels, with which a page of data starts. */
  private byte[] levelBytes(Page page, InputStream in) throws IOException {
    PageHeader header = page.header();
    if (header.isSetData_page_header_v2()) {
      return in.readNBytes(header.getData_page_header_v2().getDefinition_levels_byte_length());
    }
    boolean hasLevels = header.isSetData_page_header() && column.getMaxDefinitionLevel() > 0;
    return in.readNBytes(hasLevels ? BytesUtils.readIntLittleEndian(in) : 0);
  }

  /** The rarer encodings are left to the library, which needs the whole page. */
  private void hold(Place place, FileChannel file) {
    ColumnReader reader =
        new ColumnReaderImpl(
            column, place.chunk.only(place.page, file), new PrimitiveConverter() {}, null);
    List<Binary> held = new ArrayList<>();
    for (int k = 0; k < levels.length; k++, reader.consume()) {
      levels[k] = reader.getCurrentDefinitionLevel();
      positions[k] = held.size();
      if (levels[k] == column.getMaxDefinitionLevel()) {
        held.add(reader.getBinary());
      }
    }
    values = position -> held.get(position).getBytes();
  }

  /** Values that each follow their length. */
  private final class PlainValues implements Values {
    private final Place place;
    private @Nullable InputStream in;
    private int next;

    /** {@code in} stands at the first value, or is null. */
    PlainValues(Place place, @Nullable InputStream in) {
      this.place = place;
      this.in = in;
    }

    @Override
    public byte[] get(int position) throws IOException {
      if (in == null || position < next) {
        in = place.chunk.stream(place.page);
        levelBytes(place.page, in);
        next = 0;
      }
      for (; next < position; next++) {
        in.skipNBytes(BytesUtils.readIntLittleEndian(in));
      }
      int length = BytesUtils.readIntLittleEndian(in);
      Memory.require("reading a value of " + source.name(), 2.0 * length);
      byte[] value = new byte[length];
      new DataInputStream(in).readFully(value);
      next++;
      return value;
    }
  }
}
