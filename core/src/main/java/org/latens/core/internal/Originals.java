package org.latens.core.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Tells a file by its digest, and keeps a copy of one that is about to be replaced. */
public final class Originals {
  private Originals() {}

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform must have SHA-256", e);
    }
  }

  /** The file's SHA-256 in lower-case hexadecimal. */
  public static String digest(Path file) throws IOException {
    MessageDigest digest = sha256();
    Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    return HexFormat.of().formatHex(digest.digest());
  }

  /** Copies a.csv, with its permissions and date, to the first free name a-{@code word}-N.csv. */
  public static Path keep(Path file, String word) throws IOException {
    String name = String.valueOf(file.getFileName());
    int dot = name.indexOf('.', 1) < 0 ? name.length() : name.indexOf('.', 1);
    for (int number = 1; ; number++) {
      Path copy =
          file.resolveSibling(
              name.substring(0, dot) + "-" + word + "-" + number + name.substring(dot));
      if (!Files.exists(copy, LinkOption.NOFOLLOW_LINKS)) {
        return Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
  }
}
