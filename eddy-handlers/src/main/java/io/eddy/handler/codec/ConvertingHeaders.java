package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The methods of {@link Headers} that follow from a few others and a {@link ValueConverter}.
 *
 * <p>It is public only because javac infers it as the common supertype of its subclasses.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know @hidden.
public abstract class ConvertingHeaders<K, V, T extends Headers<K, V, T>>
    implements Headers<K, V, T> {
  private final ValueConverter<V> converter;

  ConvertingHeaders(ValueConverter<V> converter) {
    this.converter = requireNonNull(converter, "valueConverter");
  }

  protected ValueConverter<V> valueConverter() {
    return converter;
  }

  private <R> @Nullable R convert(@Nullable V value, Function<V, R> conversion) {
    try {
      return value == null ? null : conversion.apply(value);
    } catch (RuntimeException _) {
      return null;
    }
  }

  private List<V> convertAll(Iterable<?> values) {
    List<V> converted = new ArrayList<>();
    for (Object value : values)
      converted.add(converter.convertObject(requireNonNull(value, "value")));
    return converted;
  }

  @Override
  public V get(K name, V fallback) {
    V value = get(name);
    return value == null ? fallback : value;
  }

  @Override
  public @Nullable V getAndRemove(K name) {
    V value = get(name);
    remove(name);
    return value;
  }

  @Override
  public V getAndRemove(K name, V fallback) {
    V value = getAndRemove(name);
    return value == null ? fallback : value;
  }

  @Override
  public List<V> getAllAndRemove(K name) {
    List<V> values = getAll(name);
    remove(name);
    return values;
  }

  @Override
  public boolean containsObject(K name, Object value) {
    return contains(name, converter.convertObject(value));
  }

  @Override
  @SuppressWarnings("unchecked") // The array is only read.
  public T add(K name, V... values) {
    return add(name, Arrays.asList(values));
  }

  @Override
  public T addObject(K name, Object value) {
    return add(name, converter.convertObject(value));
  }

  @Override
  public T addObject(K name, Iterable<?> values) {
    return add(name, convertAll(values));
  }

  @Override
  public T addObject(K name, Object... values) {
    return addObject(name, Arrays.asList(values));
  }

  @Override
  @SuppressWarnings("unchecked") // The array is only read.
  public T set(K name, V... values) {
    return set(name, Arrays.asList(values));
  }

  @Override
  public T setObject(K name, Object value) {
    return set(name, converter.convertObject(value));
  }

  @Override
  public T setObject(K name, Iterable<?> values) {
    return set(name, convertAll(values));
  }

  @Override
  public T setObject(K name, Object... values) {
    return setObject(name, Arrays.asList(values));
  }

  @Override
  public @Nullable Boolean getBoolean(K name) {
    return convert(get(name), converter::convertToBoolean);
  }

  @Override
  public boolean getBoolean(K name, boolean fallback) {
    return requireNonNullElse(getBoolean(name), fallback);
  }

  @Override
  public @Nullable Boolean getBooleanAndRemove(K name) {
    return convert(getAndRemove(name), converter::convertToBoolean);
  }

  @Override
  public boolean getBooleanAndRemove(K name, boolean fallback) {
    return requireNonNullElse(getBooleanAndRemove(name), fallback);
  }

  @Override
  public boolean containsBoolean(K name, boolean value) {
    return contains(name, converter.convertBoolean(value));
  }

  @Override
  public T addBoolean(K name, boolean value) {
    return add(name, converter.convertBoolean(value));
  }

  @Override
  public T setBoolean(K name, boolean value) {
    return set(name, converter.convertBoolean(value));
  }

  @Override
  public @Nullable Byte getByte(K name) {
    return convert(get(name), converter::convertToByte);
  }

  @Override
  public byte getByte(K name, byte fallback) {
    return requireNonNullElse(getByte(name), fallback);
  }

  @Override
  public @Nullable Byte getByteAndRemove(K name) {
    return convert(getAndRemove(name), converter::convertToByte);
  }

  @Override
  public byte getByteAndRemove(K name, byte fallback) {
    return requireNonNullElse(getByteAndRemove(name), fallback);
  }

  @Override
  public boolean containsByte(K name, byte value) {
    return contains(name, converter.convertByte(value));
  }

  @Override
  public T addByte(K name, byte value) {
    return add(name, converter.convertByte(value));
  }

  @Override
  public T setByte(K name, byte value) {
    return set(name, converter.convertByte(value));
  }

  @Override
  public @Nullable Character getChar(K name) {
    return convert(get(name), converter::convertToChar);
  }

  @Override
  public char getChar(K name, char fallback) {
    return requireNonNullElse(getChar(name), fallback);
  }

  @Override
  public @Nullable Character getCharAndRemove(K name) {
    return convert(getAndRemove(name), converter::convertToChar);
  }

  @Override
  public char getCharAndRemove(K name, char fallback) {
    return requireNonNullElse(getCharAndRemove(name), fallback);
  }

  @Override
  public boolean containsChar(K name, char value) {
    return contains(name, converter.convertChar(value));
  }

  @Override
  public T addChar(K name, char value) {
    return add(name, converter.convertChar(value));
  }

  @Override
  public T setChar(K name, char value) {
    return set(name, converter.convertChar(value));
  }

  @Override
  public @Nullable Short getShort(K name) {
    return convert(get(name), converter::convertToShort);
  }

  @Override
  public short getShort(K name, short fallback) {
    return requireNonNullElse(getShort(name), fallback);
  }

  @Override
  public @Nullable Short getShortAndRemove(K name) {
    return convert(getAndRemove(name), converter::convertToShort);
  }

  @Override
  public short getShortAndRemove(K name, short fallback) {
    return requireNonNullElse(getShortAndRemove(name), fallback);
  }

  @Override
  public boolean containsShort(K name, short value) {
    return contains(name, converter.convertShort(value));
  }

  @Override
  public T addShort(K name, short value) {
    return add(name, converter.convertShort(value));
  }

  @Override
  public T setShort(K name, short value) {
    return set(name, converter.convertShort(value));
  }

  @Override
  public @Nullable Integer getInt(K name) {
    return convert(get(name), converter::convertToInt);
  }

  @Override
  public int getInt(K name, int fallback) {
    return requireNonNullElse(getInt(name), fallback);
  }

  @Override
  public @Nullable Integer getIntAndRemove(K name) {
    return convert(getAndRemove(name), converter::convertToInt);
  }

  @Override
  public int getIntAndRemove(K name, int fallback) {
    return requireNonNullElse(getIntAndRemove(name), fallback);
  }

  @Override
  public boolean containsInt(K name, int value) {
    return contains(name, converter.convertInt(value));
  }

  @Override
  public T addInt(K name, int value) {
    return add(name, converter.convertInt(value));
  }

  @Override
  public T setInt(K name, int value) {
    return set(name, converter.convertInt(value));
  }

  @Override
  public @Nullable Long getLong(K name) {
    return convert(get(name), converter::convertToLong);
  }

  @Override
  public long getLong(K name, long fallback) {
    return requireNonNullElse(getLong(name), fallback);
  }

  @Override
  public @Nullable Long getLongAndRemove(K name) {
    return convert(getAndRemove(name), converter::convertToLong);
  }

  @Override
  public long getLongAndRemove(K name, long fallback) {
    return requireNonNullElse(getLongAndRemove(name), fallback);
  }

  @Override
  public boolean containsLong(K name, long value) {
    return contains(name, converter.convertLong(value));
  }

  @Override
  public T addLong(K name, long value) {
    return add(name, converter.convertLong(value));
  }

  @Override
  public T setLong(K name, long value) {
    return set(name, converter.convertLong(value));
  }

  @Override
  public @Nullable Float getFloat(K name) {
    return convert(get(name), converter::convertToFloat);
  }

  @Override
  public float getFloat(K name, float fallback) {
    return requireNonNullElse(getFloat(name), fallback);
  }

  @Override
  public @Nullable Float getFloatAndRemove(K name) {
    return convert(getAndRemove(name), converter::convertToFloat);
  }

  @Override
  public float getFloatAndRemove(K name, float fallback) {
    return requireNonNullElse(getFloatAndRemove(name), fallback);
  }

  @Override
  public boolean containsFloat(K name, float value) {
    return contains(name, converter.convertFloat(value));
  }

  @Override
  public T addFloat(K name, float value) {
    return add(name, converter.convertFloat(value));
  }

  @Override
  public T setFloat(K name, float value) {
    return set(name, converter.convertFloat(value));
  }

  @Override
  public @Nullable Double getDouble(K name) {
    return convert(get(name), converter::convertToDouble);
  }

  @Override
  public double getDouble(K name, double fallback) {
    return requireNonNullElse(getDouble(name), fallback);
  }

  @Override
  public @Nullable Double getDoubleAndRemove(K name) {
    return convert(getAndRemove(name), converter::convertToDouble);
  }

  @Override
  public double getDoubleAndRemove(K name, double fallback) {
    return requireNonNullElse(getDoubleAndRemove(name), fallback);
  }

  @Override
  public boolean containsDouble(K name, double value) {
    return contains(name, converter.convertDouble(value));
  }

  @Override
  public T addDouble(K name, double value) {
    return add(name, converter.convertDouble(value));
  }

  @Override
  public T setDouble(K name, double value) {
    return set(name, converter.convertDouble(value));
  }

  @Override
  public @Nullable Long getTimeMillis(K name) {
    return convert(get(name), converter::convertToTimeMillis);
  }

  @Override
  public long getTimeMillis(K name, long fallback) {
    return requireNonNullElse(getTimeMillis(name), fallback);
  }

  @Override
  public @Nullable Long getTimeMillisAndRemove(K name) {
    return convert(getAndRemove(name), converter::convertToTimeMillis);
  }

  @Override
  public long getTimeMillisAndRemove(K name, long fallback) {
    return requireNonNullElse(getTimeMillisAndRemove(name), fallback);
  }

  @Override
  public boolean containsTimeMillis(K name, long value) {
    return contains(name, converter.convertTimeMillis(value));
  }

  @Override
  public T addTimeMillis(K name, long value) {
    return add(name, converter.convertTimeMillis(value));
  }

  @Override
  public T setTimeMillis(K name, long value) {
    return set(name, converter.convertTimeMillis(value));
  }
}
