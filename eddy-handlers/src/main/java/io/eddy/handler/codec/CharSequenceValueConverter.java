package io.eddy.handler.codec;

import io.eddy.util.AsciiString;
import java.time.Instant;

/** Numbers as decimal text, and times as HTTP dates. Any thread may call it. */
public class CharSequenceValueConverter implements ValueConverter<CharSequence> {
  public static final CharSequenceValueConverter INSTANCE = new CharSequenceValueConverter();

  public CharSequenceValueConverter() {}

  @Override
  public CharSequence convertObject(Object value) {
    return value instanceof CharSequence text ? text : value.toString();
  }

  @Override
  public CharSequence convertBoolean(boolean value) {
    return String.valueOf(value);
  }

  @Override
  public boolean convertToBoolean(CharSequence value) {
    return AsciiString.contentEqualsIgnoreCase(value, "true");
  }

  @Override
  public CharSequence convertByte(byte value) {
    return String.valueOf(value);
  }

  @Override
  public byte convertToByte(CharSequence value) {
    return Byte.parseByte(value.toString());
  }

  @Override
  public CharSequence convertChar(char value) {
    return String.valueOf(value);
  }

  @Override
  public char convertToChar(CharSequence value) {
    return value.charAt(0);
  }

  @Override
  public CharSequence convertShort(short value) {
    return String.valueOf(value);
  }

  @Override
  public short convertToShort(CharSequence value) {
    return Short.parseShort(value.toString());
  }

  @Override
  public CharSequence convertInt(int value) {
    return String.valueOf(value);
  }

  @Override
  public int convertToInt(CharSequence value) {
    return Integer.parseInt(value.toString());
  }

  @Override
  public CharSequence convertLong(long value) {
    return String.valueOf(value);
  }

  @Override
  public long convertToLong(CharSequence value) {
    return Long.parseLong(value.toString());
  }

  @Override
  public CharSequence convertFloat(float value) {
    return String.valueOf(value);
  }

  @Override
  public float convertToFloat(CharSequence value) {
    return Float.parseFloat(value.toString());
  }

  @Override
  public CharSequence convertDouble(double value) {
    return String.valueOf(value);
  }

  @Override
  public double convertToDouble(CharSequence value) {
    return Double.parseDouble(value.toString());
  }

  @Override
  public CharSequence convertTimeMillis(long value) {
    return DateFormatter.format(Instant.ofEpochMilli(value));
  }

  @Override
  public long convertToTimeMillis(CharSequence value) {
    Instant time = DateFormatter.parse(value.toString());
    if (time == null) throw new IllegalArgumentException("The value is not an HTTP date");
    return time.toEpochMilli();
  }
}
