package org.latens.core.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds and reads the files of pictures and sounds, and tells their kind by their content. */
public final class MediaFiles {
  public static final int MOST_BYTES = 256_000_000;

  private static final int SIGNATURE_BYTES = 18;

  /** On Windows, opening a path that starts with two slashes would connect to that host. */
  private static final Pattern REMOTE =
      Pattern.compile("(?i)[a-z][a-z0-9+.-]+://|[/\\\\]{2}|data:");

  private static final Map<String, Pattern> SIGNATURES =
      Map.ofEntries(
          signature("image/jpeg", "\\xff\\xd8\\xff"),
          signature("image/png", "\\x89PNG\\r\\n\\x1a\\n"),
          signature("image/webp", "RIFF....WEBPVP8"),
          signature("image/gif", "GIF8[79]a"),
          signature("image/bmp", "BM.{12}[\\x0c\\x28\\x34\\x38\\x40\\x6c\\x7c]\\x00{3}"),
          signature("image/tiff", "II[*+]\\x00|MM\\x00[*+]"),
          signature("audio/wav", "RIFF....WAVE"),
          signature("audio/mpeg", "ID3[\\x02-\\x04]\\x00|\\xff[\\xe2\\xe3\\xf2\\xf3\\xfa\\xfb]"),
          signature("audio/aac", "\\xff[\\xf1\\xf9]"),
          signature("audio/flac", "fLaC[\\x00\\x80]"),
          signature("audio/ogg", "OggS\\x00"),
          signature("audio/mp4", "\\x00...ftyp(M4A |mp4[12]|isom|dash)"),
          signature("audio/webm", "\\x1aE\\xdf\\xa3"));

  private MediaFiles() {}

  private static Map.Entry<String, Pattern> signature(String type, String start) {
    return Map.entry(type, Pattern.compile(start, Pattern.DOTALL));
  }

  /** Such as image/png or audio/wav. Empty for any kind that could hold a script, such as SVG. */
  public static Optional<String> type(byte[] file) {
    String start = new String(file, 0, Math.min(file.length, SIGNATURE_BYTES), ISO_8859_1);
    return SIGNATURES.entrySet().stream()
        .filter(signature -> signature.getValue().matcher(start).lookingAt())
        .map(Map.Entry::getKey)
        .findAny();
  }

  /** The file that a cell names, also with Windows's separators or macOS's accents. */
  public static Optional<Path> find(Path folder, String cell) {
    if (isRemote(cell)) {
      return Optional.empty();
    }
    try {
      Path file =
          isFileUri(cell) ? Path.of(URI.create(cell.replace(" ", "%20"))) : folder.resolve(cell);
      return Files.exists(file)
          ? Optional.of(file)
          : Optional.of(respelt(folder.resolve(cell.replace('\\', '/')))).filter(Files::exists);
    } catch (IllegalArgumentException noPath) {
      return Optional.empty();
    }
  }

  /** The message of a failure follows the file's name in a sentence. */
  public static byte[] read(Path folder, String cell) throws IOException {
    String otherwise = isRemote(cell) ? "is a URL, and Latens fetches none" : "is missing";
    return read(find(folder, cell).orElseThrow(() -> new IOException(otherwise)));
  }

  public static byte[] read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException(Files.exists(file) ? "is not a file" : "is missing");
    }
    if (file.toFile().length() > MOST_BYTES) {
      throw new IOException("is over the limit of " + MOST_BYTES / 1_000_000 + " MB");
    }
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new IOException("cannot be read", e);
    }
  }

  /** Cells have their accents composed, and any part of a path may have them apart on disk. */
  private static Path respelt(Path path) {
    Path parent = path.getParent();
    if (parent == null || Files.exists(path)) {
      return path;
    }
    String name = String.valueOf(path.getFileName());
    Path asGiven = respelt(parent).resolve(name);
    return Files.exists(asGiven)
        ? asGiven
        : asGiven.resolveSibling(Normalizer.normalize(name, Normalizer.Form.NFD));
  }

  private static boolean isRemote(String cell) {
    return REMOTE.matcher(cell).lookingAt() && !isFileUri(cell);
  }

  private static boolean isFileUri(String cell) {
    return cell.matches("file:///[^/\\\\%].*");
  }
}
