package io.eddy.handler.codec;

/**
 * Converts a header's values to and from other types, and throws for one that does not convert. Any
 * thread may call it.
 */
public interface ValueConverter<T> {
  /** Makes a header value of any object, such as one that is given to {@code addObject}. */
  T convertObject(Object value);

  /** Makes a header value of a boolean. */
  T convertBoolean(boolean value);

  /** Reads a header value as a boolean, or throws if it cannot. */
  boolean convertToBoolean(T value);

  /** Makes a header value of a byte. */
  T convertByte(byte value);

  /** Reads a header value as a byte, or throws if it cannot. */
  byte convertToByte(T value);

  /** Makes a header value of a char. */
  T convertChar(char value);

  /** Reads a header value as a char, or throws if it cannot. */
  char convertToChar(T value);

  /** Makes a header value of a short. */
  T convertShort(short value);

  /** Reads a header value as a short, or throws if it cannot. */
  short convertToShort(T value);

  /** Makes a header value of an int. */
  T convertInt(int value);

  /** Reads a header value as an int, or throws if it cannot. */
  int convertToInt(T value);

  /** Makes a header value of a long. */
  T convertLong(long value);

  /** Reads a header value as a long, or throws if it cannot. */
  long convertToLong(T value);

  /** Makes a header value of a float. */
  T convertFloat(float value);

  /** Reads a header value as a float, or throws if it cannot. */
  float convertToFloat(T value);

  /** Makes a header value of a double. */
  T convertDouble(double value);

  /** Reads a header value as a double, or throws if it cannot. */
  double convertToDouble(T value);

  /** Makes a header value of a time in epoch milliseconds. */
  T convertTimeMillis(long value);

  /** Reads a header value as a time in epoch milliseconds, or throws if it cannot. */
  long convertToTimeMillis(T value);
}
