package org.latens.labels.internal.store;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.latens.core.internal.kernel.FloatBlock;

/**
 * A piece of a model file: a kind, that kind's version, and named values, which may be parts too.
 * Arrays are shared and not copied. A getter throws if its value is absent or of another type, and
 * {@link ModelFile} reports any exception from a reader as damage.
 */
public final class Part {
  private final String kind;
  private final int version;
  private final Map<String, Object> fields;

  Part(String kind, int version, Map<String, Object> fields) {
    this.kind = kind;
    this.version = version;
    this.fields = Collections.unmodifiableMap(fields);
  }

  public static Part of(String kind, int version) {
    return new Part(kind, version, Map.of());
  }

  public Part with(String name, double value) {
    return put(name, new double[] {value});
  }

  public Part with(String name, int value) {
    return put(name, new int[] {value});
  }

  public Part with(String name, String value) {
    return put(name, new String[] {value});
  }

  public Part with(String name, int[] values) {
    return put(name, values);
  }

  public Part with(String name, float[] values) {
    return put(name, values);
  }

  public Part with(String name, double[] values) {
    return put(name, values);
  }

  public Part with(String name, FloatBlock block) {
    return put(name, block);
  }

  public Part with(String name, Part part) {
    return put(name, new Part[] {part});
  }

  public Part withTexts(String name, List<String> values) {
    return put(name, values.toArray(String[]::new));
  }

  public Part withParts(String name, List<Part> parts) {
    return put(name, parts.toArray(Part[]::new));
  }

  public String kind() {
    return kind;
  }

  public int version() {
    return version;
  }

  /** Refuses another kind, or a version above the newest that the caller can read. */
  public void require(String expectedKind, int newestVersion) {
    if (!kind.equals(expectedKind) || version > newestVersion) {
      throw unknown();
    }
  }

  /** The error for a part that only a newer Latens can read. */
  public RuntimeException unknown() {
    return new UnknownPartException("version " + version + " of the part \"" + kind + "\"");
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  public double number(String name) {
    return doubles(name)[0];
  }

  public int integer(String name) {
    return ints(name)[0];
  }

  public String text(String name) {
    return get(name, String[].class)[0];
  }

  public int[] ints(String name) {
    return get(name, int[].class);
  }

  public float[] floats(String name) {
    return get(name, float[].class);
  }

  public double[] doubles(String name) {
    return get(name, double[].class);
  }

  public FloatBlock block(String name) {
    return get(name, FloatBlock.class);
  }

  public Part part(String name) {
    return get(name, Part[].class)[0];
  }

  public List<String> texts(String name) {
    return List.of(get(name, String[].class));
  }

  public List<Part> parts(String name) {
    return List.of(get(name, Part[].class));
  }

  Map<String, Object> fields() {
    return fields;
  }

  private Part put(String name, Object value) {
    Map<String, Object> more = new LinkedHashMap<>(fields);
    more.put(name, value);
    return new Part(kind, version, more);
  }

  private <T> T get(String name, Class<T> type) {
    Object value = fields.get(name);
    if (!type.isInstance(value)) {
      throw new IllegalArgumentException("the part \"" + kind + "\" lacks \"" + name + "\"");
    }
    return type.cast(value);
  }

  /** A sound file holds something that this version does not know. */
  static final class UnknownPartException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnknownPartException(String what) {
      super(what);
    }
  }
}
