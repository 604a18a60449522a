package org.latens.spark.internal;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.latens.core.InputException;
import org.latens.core.internal.AtomicFile;
import org.latens.labels.Tagger;
import org.latens.labels.internal.cluster.Packed;
import org.latens.spark.internal.cluster.Sessions;

/** Single files on any file system that Spark can reach. */
public final class Storage {
  private final Configuration configuration;

  /** Writes a file or a folder at the path that it is given. */
  public interface Output {
    void writeTo(String path) throws IOException;
  }

  public Storage(SparkSession spark) {
    this.configuration = Sessions.requireClassic(spark).hadoopConfiguration();
  }

  public Packed<Tagger> loadTagger(String file) {
    try (InputStream in = open(file)) {
      return Packed.read(in, file);
    } catch (FileNotFoundException e) {
      throw new InputException(file + ": there is no such file; give a saved model's path", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public InputStream open(String file) throws IOException {
    Path path = new Path(file);
    return system(path).open(path);
  }

  public void write(String file, AtomicFile.Content content) {
    Path path = new Path(file);
    try (OutputStream out = system(path).create(path)) {
      content.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean isFile(String name) throws IOException {
    Path path = new Path(name);
    return system(path).exists(path) && system(path).getFileStatus(path).isFile();
  }

  /** Whether {@code inner} is {@code outer} or lies inside it. */
  public boolean contains(String outer, String inner) throws IOException {
    return (qualified(inner) + "/").startsWith(qualified(outer).replaceFirst("/?$", "/"));
  }

  /**
   * Writes every output beside its target, and only then moves them into place. A folder is
   * replaced only if Spark wrote it, so a slip of the hand cannot delete other data.
   */
  public void replace(Map<String, Output> outputs) throws IOException {
    String suffix = ".new-" + UUID.randomUUID();
    try {
      for (Map.Entry<String, Output> output : outputs.entrySet()) {
        output.getValue().writeTo(new Path(output.getKey()).suffix(suffix).toString());
      }
      for (String name : outputs.keySet()) {
        requireReplaceable(name);
        Path target = new Path(name);
        system(target).delete(target, true);
        if (!system(target).rename(target.suffix(suffix), target)) {
          throw new IOException("could not move the result to " + name);
        }
      }
    } finally {
      for (String name : outputs.keySet()) {
        Path staged = new Path(name).suffix(suffix);
        system(staged).delete(staged, true);
      }
    }
  }

  /** Throws if the path is a folder with anything in it but the parts of a table. */
  public void requireReplaceable(String name) throws IOException {
    Path path = new Path(name);
    FileSystem system = system(path);
    if (system.exists(path)
        && system.getFileStatus(path).isDirectory()
        && !Arrays.stream(system.listStatus(path))
            .allMatch(file -> file.getPath().getName().matches("\\.?(part-|_SUCCESS).*"))) {
      throw new InputException(name + " is a folder with other files in it; name another");
    }
  }

  private String qualified(String name) throws IOException {
    Path path = new Path(name);
    return system(path).makeQualified(path).toString();
  }

  /** Hadoop's local checksums would go stale when the command line replaces a model. */
  private FileSystem system(Path path) throws IOException {
    FileSystem system = path.getFileSystem(configuration);
    return system instanceof LocalFileSystem local ? local.getRawFileSystem() : system;
  }
}
