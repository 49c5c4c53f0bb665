package io.eddy.util.internal;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks of arguments, each of which returns the value that it accepts. */
public final class ObjectUtil {
  private ObjectUtil() {}

  public static <T> T checkNotNull(@Nullable T value, String name) {
    return requireNonNull(value, name);
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  public static <T> T[] deepCheckNotNull(String name, T... values) {
    for (T value : requireNonNull(values, name)) requireNonNull(value, name);
    return values;
  }

  public static <T> T checkNotNullWithIAE(@Nullable T value, String name) {
    if (value == null) throw new IllegalArgumentException(name + " must not be null");
    return value;
  }

  public static <T> T checkNotNullArrayParam(@Nullable T value, int index, String name) {
    return value != null ? value : checkNotNullWithIAE(null, name + "[" + index + "]");
  }

  public static short checkPositive(short value, String name) {
    if (value > 0) return value;
    throw invalid(name, value, "> 0");
  }

  public static int checkPositive(int value, String name) {
    if (value > 0) return value;
    throw invalid(name, value, "> 0");
  }

  public static long checkPositive(long value, String name) {
    if (value > 0) return value;
    throw invalid(name, value, "> 0");
  }

  public static float checkPositive(float value, String name) {
    if (value > 0) return value;
    throw invalid(name, value, "> 0");
  }

  public static double checkPositive(double value, String name) {
    if (value > 0) return value;
    throw invalid(name, value, "> 0");
  }

  public static int checkPositiveOrZero(int value, String name) {
    if (value >= 0) return value;
    throw invalid(name, value, ">= 0");
  }

  public static long checkPositiveOrZero(long value, String name) {
    if (value >= 0) return value;
    throw invalid(name, value, ">= 0");
  }

  public static float checkPositiveOrZero(float value, String name) {
    if (value >= 0) return value;
    throw invalid(name, value, ">= 0");
  }

  public static double checkPositiveOrZero(double value, String name) {
    if (value >= 0) return value;
    throw invalid(name, value, ">= 0");
  }

  public static int checkInRange(int value, int min, int max, String name) {
    if (value >= min && value <= max) return value;
    throw invalid(name, value, min + " to " + max);
  }

  public static long checkInRange(long value, long min, long max, String name) {
    if (value >= min && value <= max) return value;
    throw invalid(name, value, min + " to " + max);
  }

  public static double checkInRange(double value, double min, double max, String name) {
    if (value >= min && value <= max) return value;
    throw invalid(name, value, min + " to " + max);
  }

  public static <T> T[] checkNonEmpty(T[] value, String name) {
    if (requireNonNull(value, name).length == 0) throw empty(name);
    return value;
  }

  public static byte[] checkNonEmpty(byte[] value, String name) {
    if (requireNonNull(value, name).length == 0) throw empty(name);
    return value;
  }

  public static char[] checkNonEmpty(char[] value, String name) {
    if (requireNonNull(value, name).length == 0) throw empty(name);
    return value;
  }

  public static <T extends Collection<?>> T checkNonEmpty(T value, String name) {
    if (requireNonNull(value, name).isEmpty()) throw empty(name);
    return value;
  }

  public static <K, V, T extends Map<K, V>> T checkNonEmpty(T value, String name) {
    if (requireNonNull(value, name).isEmpty()) throw empty(name);
    return value;
  }

  public static String checkNonEmpty(String value, String name) {
    if (requireNonNull(value, name).isEmpty()) throw empty(name);
    return value;
  }

  public static CharSequence checkNonEmpty(CharSequence value, String name) {
    if (requireNonNull(value, name).isEmpty()) throw empty(name);
    return value;
  }

  public static String checkNonEmptyAfterTrim(String value, String name) {
    return checkNonEmpty(requireNonNull(value, name).trim(), name);
  }

  public static int intValue(@Nullable Integer value, int fallback) {
    return value == null ? fallback : value;
  }

  public static long longValue(@Nullable Long value, long fallback) {
    return value == null ? fallback : value;
  }

  private static IllegalArgumentException invalid(String name, Number value, String expected) {
    return new IllegalArgumentException(name + ": " + value + " (expected: " + expected + ")");
  }

  private static IllegalArgumentException empty(String name) {
    return new IllegalArgumentException(name + " must not be empty");
  }
}
