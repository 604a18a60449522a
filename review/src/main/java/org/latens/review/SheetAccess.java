package org.latens.review;

import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashSet;
import java.util.Set;

/** Keeps a file from those who may not read the sheets beside it. */
final class SheetAccess {
  private SheetAccess() {}

  /** A new file takes the sheets' group as well. */
  static void limit(Path file, boolean isNew) throws IOException {
    var view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (view == null) {
      return;
    }
    for (String name : OwnSheets.NAMES) {
      try {
        PosixFileAttributes sheet =
            Files.readAttributes(file.resolveSibling(name), PosixFileAttributes.class);
        Set<PosixFilePermission> allowed = new HashSet<>(view.readAttributes().permissions());
        boolean barsGroup =
            !sheet.permissions().contains(GROUP_READ)
                && allowed.removeAll(Set.of(GROUP_READ, GROUP_WRITE));
        boolean barsOthers =
            !sheet.permissions().contains(OTHERS_READ)
                && allowed.removeAll(Set.of(OTHERS_READ, OTHERS_WRITE));
        if (barsGroup || barsOthers) {
          view.setPermissions(allowed);
        }
        if (isNew) {
          view.setGroup(sheet.group());
        }
      } catch (FileSystemException absentOrRefused) {
        // There may be no such sheet yet, and only a file's owner can change who reads it.
      }
    }
  }
}
