package io.eddy.handler.codec;

/**
 * Converts a header's values to and from other types, and throws for one that does not convert. Any
 * thread may call it.
 */
public interface ValueConverter<T> {
  T convertObject(Object value);

  T convertBoolean(boolean value);

  boolean convertToBoolean(T value);

  T convertByte(byte value);

  byte convertToByte(T value);

  T convertChar(char value);

  char convertToChar(T value);

  T convertShort(short value);

  short convertToShort(T value);

  T convertInt(int value);

  int convertToInt(T value);

  T convertLong(long value);

  long convertToLong(T value);

  T convertFloat(float value);

  float convertToFloat(T value);

  T convertDouble(double value);

  double convertToDouble(T value);

  T convertTimeMillis(long value);

  long convertToTimeMillis(T value);
}
