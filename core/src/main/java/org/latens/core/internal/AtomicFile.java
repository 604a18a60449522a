package org.latens.core.internal;

import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.latens.core.InputException;

/**
 * A file that appears whole or not at all. It is written under a hidden name beside its target,
 * forced to disk, and renamed on {@link #commit}; closing it uncommitted removes it. It takes the
 * permissions of the file that it replaces.
 */
public final class AtomicFile implements AutoCloseable {
  private static final Pattern DRAFT_NAME = Pattern.compile("\\.latens-(\\d{1,18})-\\d+\\.part");
  private static final AtomicLong DRAFTS = new AtomicLong();

  /** Writes a file's content. It may close the stream, but need not. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Path target;
  private final Path draft;

  private AtomicFile(Path target, Path draft) {
    this.target = target;
    this.draft = draft;
  }

  /** Writes and commits one file. */
  public static void write(Path target, Content content) throws IOException {
    try (AtomicFile file = stage(target, content)) {
      file.commit();
    }
  }

  /** Writes a draft, making the folder if need be, and leaves the target as it is. */
  public static AtomicFile stage(Path target, Content content) throws IOException {
    Path real = Files.exists(target) ? target.toRealPath() : target.toAbsolutePath();
    Path folder = real.getParent();
    if (folder == null || (Files.exists(real) && !Files.isRegularFile(real))) {
      throw new InputException(target + " is a folder or a device; name a file to write");
    }
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    removeAbandonedDrafts(folder);
    String name = ".latens-" + ProcessHandle.current().pid() + "-" + DRAFTS.incrementAndGet();
    AtomicFile file = new AtomicFile(real, folder.resolve(name + ".part"));
    boolean written = false;
    try {
      file.fill(content);
      written = true;
    } finally {
      if (!written) {
        file.close();
      }
    }
    return file;
  }

  public void commit() throws IOException {
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(draft);
  }

  private void fill(Content content) throws IOException {
    try (FileChannel channel =
        FileChannel.open(
            draft,
            StandardOpenOption.CREATE,
            StandardOpenOption.TRUNCATE_EXISTING,
            StandardOpenOption.WRITE)) {
      // Before any content, which may be private.
      keepPermissions();
      OutputStream buffer = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
      content.writeTo(new KeptOpen(buffer));
      buffer.flush();
      channel.force(false);
    }
  }

  private void keepPermissions() throws IOException {
    var view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    if (view != null && Files.exists(target)) {
      PosixFileAttributes earlier = Files.readAttributes(target, PosixFileAttributes.class);
      try {
        view.setPermissions(earlier.permissions());
        view.setGroup(earlier.group());
      } catch (FileSystemException refused) {
        // Some drives have no permissions, and only a member can give a file to a group.
      }
    }
  }

  /** A killed process cannot tidy up, so the next one to write here does it. */
  private static void removeAbandonedDrafts(Path folder) throws IOException {
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, ".latens-*.part")) {
      for (Path draft : drafts) {
        Matcher name = DRAFT_NAME.matcher(String.valueOf(draft.getFileName()));
        if (name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
          // Best effort: in a shared folder the draft may belong to another user.
          boolean unused = draft.toFile().delete();
        }
      }
    }
  }

  private static final class KeptOpen extends FilterOutputStream {
    KeptOpen(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      flush();
    }
  }
}
