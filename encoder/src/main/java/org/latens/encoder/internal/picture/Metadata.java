package org.latens.encoder.internal.picture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** The little that decoding needs of the blocks beside a picture's pixels. */
final class Metadata {
  private static final String EXIF = "Exif\0\0";
  private static final List<String> WANTED =
      List.of("Exif", "eXIf", "EXIF", "ICC_", "ICCP", "VP8 ");
  private static final int ORIENTATION_TAG = 274;
  private static final int START_OF_SCAN = 0xda;
  private static final List<Integer> FRAME_STARTS = List.of(0xc0, 0xc1, 0xc2);

  /** A JPEG segment or a chunk of PNG or WebP, and where its content starts. */
  private record Block(String name, int start) {}

  private final byte[] bytes;
  private final String type;
  private final List<Block> blocks = new ArrayList<>();
  private int channels;
  private boolean isYcck;

  Metadata(byte[] bytes, String type) {
    this.bytes = bytes;
    this.type = type;
    switch (type) {
      case "image/jpeg" -> findSegments();
      case "image/png" -> findChunks(8, ByteOrder.BIG_ENDIAN);
      case "image/webp" -> findChunks(12, ByteOrder.LITTLE_ENDIAN);
      default -> {}
    }
  }

  private void findSegments() {
    for (int at = 2; at + 4 <= bytes.length && bytes[at] == -1; ) {
      int marker = bytes[at + 1] & 255;
      if (marker == START_OF_SCAN) {
        return;
      }
      if (marker == 255) {
        at++;
      } else {
        keep(text(at + 4, 4), at + 4);
        channels = FRAME_STARTS.contains(marker) ? byteAt(at + 9) : channels;
        isYcck |= text(at + 4, 5).equals("Adobe") && byteAt(at + 15) == 2;
        at += 2 + ByteBuffer.wrap(bytes).getChar(at + 2);
      }
    }
  }

  /** PNG has length, name, content and a checksum; RIFF has name, length and padded content. */
  private void findChunks(int first, ByteOrder order) {
    boolean isPng = order.equals(ByteOrder.BIG_ENDIAN);
    ByteBuffer file = ByteBuffer.wrap(bytes).order(order);
    for (long next = first; next + 8 <= bytes.length; ) {
      int at = (int) next;
      long length = Integer.toUnsignedLong(file.getInt(isPng ? at : at + 4));
      keep(text(isPng ? at + 4 : at, 4), at + 8);
      next += 8 + length + (isPng ? 4 : length % 2);
    }
  }

  private void keep(String name, int start) {
    if (WANTED.contains(name)) {
      blocks.add(new Block(name, start));
    }
  }

  /** Whether it is a WebP shorter than its header says, which the decoder can overlook. */
  boolean isCutShort() {
    return type.equals("image/webp")
        && ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(4) > bytes.length - 7;
  }

  /** Those of an ordinary JPEG; 0 for any other picture. */
  int channels() {
    return channels;
  }

  boolean isLossyWebp() {
    return blocks.stream().anyMatch(block -> block.name.equals("VP8 "));
  }

  boolean isYcck() {
    return isYcck;
  }

  /** Exif's number for how the stored picture is turned and mirrored; 1 if it is upright. */
  int orientation() {
    if (type.equals("image/tiff")) {
      return orientation(0);
    }
    return blocks.stream()
        .filter(block -> block.name.equalsIgnoreCase("exif"))
        .findFirst()
        .map(block -> block.start + (text(block.start, 6).equals(EXIF) ? EXIF.length() : 0))
        .map(this::orientation)
        .orElse(1);
  }

  /** Looks through the first directory of the TIFF structure that starts here. */
  private int orientation(int start) {
    ByteBuffer tiff = ByteBuffer.wrap(bytes, start, bytes.length - start).slice();
    tiff.order(text(start, 2).equals("II") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    try {
      int directory = tiff.getInt(4);
      for (int entry = 0; entry < tiff.getChar(directory); entry++) {
        int at = directory + 2 + 12 * entry;
        if (tiff.getChar(at) == ORIENTATION_TAG) {
          int value = tiff.getChar(at + 8);
          return value >= 1 && value <= 8 ? value : 1;
        }
      }
    } catch (IndexOutOfBoundsException e) {
      // Viewers show a picture with damaged metadata as it is stored.
    }
    return 1;
  }

  /** The file with its colour profile renamed, so that the decoder neither finds nor applies it. */
  byte[] withoutProfile() {
    List<Block> profiles = blocks.stream().filter(block -> block.name.startsWith("ICC")).toList();
    byte[] plain = profiles.isEmpty() ? bytes : bytes.clone();
    for (Block block : profiles) {
      plain[type.equals("image/jpeg") ? block.start : block.start - 8] = 'X';
    }
    return plain;
  }

  private int byteAt(int at) {
    return at < bytes.length ? bytes[at] & 255 : 0;
  }

  private String text(int start, int length) {
    return new String(bytes, start, Math.min(length, bytes.length - start), ISO_8859_1);
  }
}
