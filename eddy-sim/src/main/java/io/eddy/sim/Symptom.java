package io.eddy.sim;

import io.eddy.internal.monitor.Frames;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What two runs that fail in the same way share.
 *
 * @param type the class of what was first thrown
 * @param place the line of an assertion, or the method that threw anything else, since bad data
 *     breaks one method in many ways. For the simulator's own failures it is their first sentence.
 *     It is null without a stack, which the JVM leaves out once compiled code has thrown often.
 */
record Symptom(Class<?> type, @Nullable String place) {
  /** Causes can form a circle. */
  private static final int MAX_CAUSES = 16;

  private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");
  private static final Pattern TEST_LIBRARY =
      Pattern.compile("org\\.(junit|assertj|hamcrest|testng)\\..*|com\\.google\\.common\\..*");

  static Symptom of(Throwable failure) {
    Throwable root = failure;
    for (int i = 0; i < MAX_CAUSES && !isAssertion(root); i++) {
      Throwable cause = root.getCause();
      if (cause == null) break;
      root = cause;
    }
    return new Symptom(root.getClass(), placeOf(root));
  }

  boolean matches(Symptom other) {
    if (place == null || other.place == null) return type == other.type;
    return place.equals(other.place);
  }

  private static boolean isAssertion(Throwable thrown) {
    return thrown instanceof AssertionError && !(thrown instanceof SimulationFailure);
  }

  private static @Nullable String placeOf(Throwable thrown) {
    if (thrown instanceof SimulationFailure) {
      String words = NUMBER.matcher(String.valueOf(thrown.getMessage())).replaceAll("");
      return words.split("\\. |\n", 2)[0];
    }
    return Arrays.stream(thrown.getStackTrace())
        .filter(Symptom::isProgram)
        .findFirst()
        .map(frame ->
            isAssertion(thrown)
                ? frame.toString()
                : frame.getClassName() + "." + frame.getMethodName())
        .orElse(null);
  }

  private static boolean isProgram(StackTraceElement frame) {
    String name = frame.getClassName();
    return !Frames.isLibrary(name) && !TEST_LIBRARY.matcher(name).matches();
  }
}
