package org.latens.encoder.internal;

import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Loads the native libraries from the class path, and leaves no copy in the temporary folder. */
final class NativeCode {
  private static boolean hasTokenizers;
  private static boolean isEnding;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(NativeCode::end));
  }

  private NativeCode() {}

  /** A process that is told to stop waits here until a library that is being loaded is tidied. */
  private static synchronized void end() {
    isEnding = true;
  }

  private static void requireRunning() throws IOException {
    if (isEnding) {
      throw new IOException("the process is ending");
    }
  }

  static synchronized OrtEnvironment onnxRuntime() throws IOException, OrtException {
    requireRunning();
    try {
      OrtEnvironment environment =
          OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
      environment.setTelemetry(false);
      return environment;
    } catch (IllegalStateException e) {
      // It cannot add its own shutdown hook to a process that is ending.
      throw new IOException(e.getMessage(), e);
    } finally {
      discardOnnxRuntime();
    }
  }

  /** At exit, onnxruntime deletes its folder before the files in it, so the folder would stay. */
  private static void discardOnnxRuntime() {
    try {
      Field place = Class.forName("ai.onnxruntime.OnnxRuntime").getDeclaredField("tempDirectory");
      place.setAccessible(true);
      if (place.get(null) instanceof Path folder) {
        discard(folder.resolve(System.mapLibraryName("onnxruntime")));
        discard(folder.resolve(System.mapLibraryName("onnxruntime4j_jni")));
        discard(folder);
      }
    } catch (ReflectiveOperationException e) {
      // A program that brings another release of onnxruntime is left to that release's tidying.
    }
  }

  /**
   * Only DJL's bare binding is used. Its own loader and tokenizer class can download libraries and
   * report usage, through a jar that is kept off the class path.
   */
  static synchronized TokenizersLibrary tokenizers() throws IOException {
    if (!hasTokenizers) {
      requireRunning();
      String platform = platform();
      List<String> libraries =
          platform.startsWith("win")
              ? List.of(
                  "libwinpthread-1.dll", "libgcc_s_seh-1.dll", "libstdc++-6.dll", "tokenizers.dll")
              : List.of(System.mapLibraryName("tokenizers"));
      Path folder = Files.createTempDirectory("latens-tokenizers").toAbsolutePath();
      try {
        for (String library : libraries) {
          load(platform, library, folder.resolve(library));
        }
      } finally {
        discard(folder);
      }
      hasTokenizers = true;
    }
    return TokenizersLibrary.LIB;
  }

  private static void load(String platform, String library, Path copy) throws IOException {
    String resource = "/native/lib/" + platform + "/cpu/" + library;
    try (InputStream in = TokenizersLibrary.class.getResourceAsStream(resource)) {
      if (in == null) {
        throw new IOException("the tokenizers library is not built for " + platform);
      }
      Files.copy(in, copy);
      System.load(copy.toString());
    } finally {
      discard(copy);
    }
  }

  private static String platform() {
    String system = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
    return (system.startsWith("win") ? "win" : system.startsWith("mac") ? "osx" : system)
        + "-"
        + System.getProperty("os.arch", "").replace("amd64", "x86_64");
  }

  private static void discard(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      // Windows deletes no library that is loaded.
    }
  }
}
