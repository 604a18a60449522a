package org.latens.io.internal.records;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Memory;
import org.latens.io.internal.Source;

/**
 * The pages of one column of one row group, read one at a time. The library reads a whole row
 * group, which for a table of photos can be the whole file.
 */
final class ParquetPages implements PageReader {
  /** A page's place in the file, and what its header says. */
  record Page(long start, PageHeader header) {
    int values() {
      return header.isSetData_page_header()
          ? header.getData_page_header().getNum_values()
          : header.getData_page_header_v2().getNum_values();
    }

    Encoding encoding() {
      return FORMAT.getEncoding(
          header.isSetData_page_header()
              ? header.getData_page_header().getEncoding()
              : header.getData_page_header_v2().getEncoding());
    }
  }

  private static final ParquetMetadataConverter FORMAT = new ParquetMetadataConverter();

  /** Enough for most headers. */
  private static final int HEADER_BYTES = 512;

  private final Source source;
  private final FileChannel file;
  private final ColumnChunkMetaData chunk;
  private final @Nullable Page dictionary;
  private final List<Page> pages;
  private final Set<Long> verified = new HashSet<>();
  private int next;

  private ParquetPages(
      Source source,
      FileChannel file,
      ColumnChunkMetaData chunk,
      @Nullable Page dictionary,
      List<Page> pages) {
    this.source = source;
    this.file = file;
    this.chunk = chunk;
    this.dictionary = dictionary;
    this.pages = pages;
  }

  /** Reads the headers. The file must stay open, and be used by one thread at a time. */
  static ParquetPages of(Source source, FileChannel file, ColumnChunkMetaData chunk)
      throws IOException {
    Page dictionary = null;
    List<Page> pages = new ArrayList<>();
    long position = chunk.getStartingPos();
    for (long values = 0; values < chunk.getValueCount(); ) {
      InputStream in =
          new BufferedInputStream(Channels.newInputStream(file.position(position)), HEADER_BYTES) {
            @Override
            public void close() throws IOException {
              file.position(file.position() - (count - pos));
            }
          };
      PageHeader header;
      try (in) {
        header = Util.readPageHeader(in);
      }
      Page page = new Page(file.position(), header);
      position = page.start + header.getCompressed_page_size();
      if (position < page.start || position > source.size()) {
        throw new EOFException("a page lies outside the file");
      }
      if (header.isSetDictionary_page_header()) {
        dictionary = page;
      } else if (header.isSetData_page_header() || header.isSetData_page_header_v2()) {
        // Some writers state the least and the greatest value, here two whole pictures.
        Optional.ofNullable(header.getData_page_header())
            .ifPresent(DataPageHeader::unsetStatistics);
        Optional.ofNullable(header.getData_page_header_v2())
            .ifPresent(DataPageHeaderV2::unsetStatistics);
        pages.add(page);
        values += page.values();
      }
    }
    return new ParquetPages(source, file, chunk, dictionary, pages);
  }

  List<Page> pages() {
    return pages;
  }

  /** One of the pages by itself, to be read from a channel that is open now. */
  ParquetPages only(Page page, FileChannel open) {
    return new ParquetPages(source, open, chunk, null, List.of(page));
  }

  Page dictionary() {
    return Objects.requireNonNull(dictionary);
  }

  /** A page's unpacked bytes, of a column without repetition. It needs no open channel. */
  InputStream stream(Page page) throws IOException {
    PageHeader header = page.header;
    int size = header.getCompressed_page_size();
    if (header.isSetCrc() && !verified.contains(page.start)) {
      CheckedInputStream all =
          new CheckedInputStream(FilePart.of(source.path(), page.start, size), new CRC32());
      all.transferTo(OutputStream.nullOutputStream());
      verify(page, all.getChecksum());
      verified.add(page.start);
    }
    InputStream in = FilePart.of(source.path(), page.start, size);
    DataPageHeaderV2 second = header.getData_page_header_v2();
    int levels = second == null ? 0 : second.getDefinition_levels_byte_length();
    if (second != null && (!second.isIs_compressed() || levels == size)) {
      return in;
    }
    return new SequenceInputStream(
        new ByteArrayInputStream(in.readNBytes(levels)),
        new ParquetCodecs(source)
            .stream(chunk.getCodec(), in, header.getUncompressed_page_size() - levels));
  }

  private static void verify(Page page, Checksum sum) throws IOException {
    if ((int) sum.getValue() != page.header.getCrc()) {
      throw new IOException("a page does not match its checksum");
    }
  }

  @Override
  public long getTotalValueCount() {
    return pages.stream().mapToLong(Page::values).sum();
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    if (dictionary == null) {
      return null;
    }
    DictionaryPageHeader about = dictionary.header.getDictionary_page_header();
    return new DictionaryPage(
        unpacked(bytes(dictionary), 0, dictionary),
        about.getNum_values(),
        FORMAT.getEncoding(about.getEncoding()));
  }

  @Override
  public @Nullable DataPage readPage() {
    if (next == pages.size()) {
      return null;
    }
    Page page = pages.get(next++);
    byte[] bytes = bytes(page);
    Statistics<?> none = Statistics.noopStats(chunk.getPrimitiveType());
    if (page.header.isSetData_page_header()) {
      DataPageHeader about = page.header.getData_page_header();
      return new DataPageV1(
          unpacked(bytes, 0, page),
          page.values(),
          page.header.getUncompressed_page_size(),
          none,
          FORMAT.getEncoding(about.getRepetition_level_encoding()),
          FORMAT.getEncoding(about.getDefinition_level_encoding()),
          FORMAT.getEncoding(about.getEncoding()));
    }
    // In the second version, the levels come first and are not compressed.
    DataPageHeaderV2 about = page.header.getData_page_header_v2();
    int repetitions = about.getRepetition_levels_byte_length();
    int levels = repetitions + about.getDefinition_levels_byte_length();
    return DataPageV2.uncompressed(
        about.getNum_rows(),
        about.getNum_nulls(),
        page.values(),
        BytesInput.from(bytes, 0, repetitions),
        BytesInput.from(bytes, repetitions, levels - repetitions),
        FORMAT.getEncoding(about.getEncoding()),
        about.isIs_compressed() && levels < bytes.length
            ? unpacked(bytes, levels, page)
            : BytesInput.from(bytes, levels, bytes.length - levels),
        none);
  }

  private byte[] bytes(Page page) {
    int size = page.header.getCompressed_page_size();
    Memory.require("reading a page of " + source.name(), 3.0 * size);
    try {
      byte[] bytes = new byte[size];
      new DataInputStream(Channels.newInputStream(file.position(page.start))).readFully(bytes);
      if (page.header.isSetCrc()) {
        CRC32 sum = new CRC32();
        sum.update(bytes);
        verify(page, sum);
      }
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private BytesInput unpacked(byte[] bytes, int from, Page page) {
    try {
      return new ParquetCodecs(source)
          .getDecompressor(chunk.getCodec())
          .decompress(
              BytesInput.from(bytes, from, bytes.length - from),
              page.header.getUncompressed_page_size() - from);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
