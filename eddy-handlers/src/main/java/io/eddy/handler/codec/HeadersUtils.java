package io.eddy.handler.codec;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads {@link Headers} as strings. The results are copies. */
public final class HeadersUtils {
  private HeadersUtils() {}

  /** The first value, or null. */
  public static <K, V> @Nullable String getAsString(Headers<K, V, ?> headers, K name) {
    V value = headers.get(name);
    return value == null ? null : value.toString();
  }

  public static <K, V> List<String> getAllAsString(Headers<K, V, ?> headers, K name) {
    return headers.getAll(name).stream().map(String::valueOf).toList();
  }

  public static Set<String> namesAsString(Headers<CharSequence, CharSequence, ?> headers) {
    Set<String> names = new LinkedHashSet<>();
    for (CharSequence name : headers.names()) names.add(name.toString());
    return Collections.unmodifiableSet(names);
  }

  public static Iterator<Map.Entry<String, String>> iteratorAsString(
      Iterable<Map.Entry<CharSequence, CharSequence>> headers) {
    List<Map.Entry<String, String>> fields = new ArrayList<>();
    for (var field : headers)
      fields.add(Map.entry(field.getKey().toString(), field.getValue().toString()));
    return Collections.unmodifiableList(fields).iterator();
  }

  /** As in {@code MyHeaders[a: 1, b: 2]}. */
  public static <K, V> String toString(Class<?> type, Iterator<Map.Entry<K, V>> fields, int size) {
    List<String> parts = new ArrayList<>(size);
    fields.forEachRemaining(field -> parts.add(field.getKey() + ": " + field.getValue()));
    return type.getSimpleName() + parts;
  }
}
