package io.eddy.internal.monitor;

import io.eddy.monitor.Incident;
import java.util.List;
import java.util.regex.Pattern;

/** Tells a program's own stack frames from those of Eddy and the JDK. */
public final class Frames {
  // Not a constant, since the library may have been relocated.
  private static final String ROOT = Frames.class.getPackageName().replace("internal.monitor", "");
  private static final Pattern LIBRARY =
      Pattern.compile(
          "(java|javax|jdk|sun|org\\.jctools|"
              + Pattern.quote(ROOT)
              + "(bootstrap|buffer|channel|handler|internal|resolver|util))\\..*");

  private Frames() {}

  public static boolean isLibrary(String className) {
    return LIBRARY.matcher(className).matches();
  }

  /** The class of the first of these frames that is the program's. */
  public static String firstOfProgram(List<StackTraceElement> frames) {
    for (StackTraceElement frame : frames) {
      String name = frame.getClassName();
      // A lambda's own class has a name that differs from run to run.
      if (!isLibrary(name)) return name.replaceFirst("\\$\\$Lambda.*", "");
    }
    return Incident.UNKNOWN;
  }
}
