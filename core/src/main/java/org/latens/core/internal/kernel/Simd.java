package org.latens.core.internal.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/**
 * Decides once whether this JVM runs the Vector API well, and loads kernels to match. Setting the
 * system property {@code latens.kernels} to {@code plain} forces the fallback.
 */
public final class Simd {
  private static final String MODULE = "jdk.incubator.vector";

  /** Without the instruction, {@code Math.fma} goes through BigDecimal. */
  static final boolean FAST_FMA = flag("UseFMA").equals("true");

  private static final Optional<String> OBSTACLE = findObstacle();

  private Simd() {}

  /** Why the plain kernels are in use; empty on the vector path. */
  public static Optional<String> obstacle() {
    return OBSTACLE;
  }

  /**
   * A new instance of the named vector class of this package, or {@code plain}. Loading by name
   * keeps the incubator module out of every other class.
   */
  public static <T> T choose(Class<T> type, String vectorClass, T plain) {
    if (OBSTACLE.isPresent()) {
      return plain;
    }
    try {
      return Class.forName(Simd.class.getPackageName() + "." + vectorClass)
          .asSubclass(type)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this build of Latens lacks " + vectorClass, e);
    }
  }

  private static Optional<String> findObstacle() {
    if ("plain".equals(System.getProperty("latens.kernels"))) {
      return Optional.of("latens.kernels is set to plain");
    }
    // Only the optimising compiler turns vector calls into instructions.
    boolean optimising =
        flag("TieredCompilation").equals("false") || flag("TieredStopAtLevel").equals("4");
    if (!optimising || !flag("UseCompiler").equals("true")) {
      return Optional.of("this JVM runs without HotSpot's optimising compiler");
    }
    if (!FAST_FMA || flag("UseAVX").equals("0") || flag("UseAVX").equals("1")) {
      return Optional.of("this processor lacks AVX2 or fused multiply-add");
    }
    if (!modulePresent() && !(loadModule() && modulePresent())) {
      return Optional.of("Java was started without --add-modules " + MODULE);
    }
    return Optional.empty();
  }

  private static boolean modulePresent() {
    try {
      Class.forName(MODULE + ".FloatVector");
      return true;
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }

  /** A manifest cannot add a module, but ours exports the package whose method can. */
  private static boolean loadModule() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, MODULE);
      return true;
    } catch (ReflectiveOperationException | RuntimeException e) {
      return false;
    }
  }

  private static String flag(String name) {
    try {
      return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .getVMOption(name)
          .getValue();
    } catch (RuntimeException | LinkageError e) {
      return "";
    }
  }
}
