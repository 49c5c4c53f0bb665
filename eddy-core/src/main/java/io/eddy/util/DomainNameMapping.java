package io.eddy.util;

import static java.util.Objects.requireNonNull;

import java.net.IDN;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Maps host names, in any case, to the value of the first entry that matches. {@code *.example.com}
 * matches {@code example.com} and every name below it, which is more than a certificate for that
 * pattern covers: prefer {@link DomainWildcardMappingBuilder}. Threads may share it while none
 * adds.
 */
public class DomainNameMapping<V> implements Mapping<@Nullable String, V> {
  private final Map<String, V> values;
  private final V defaultValue;

  public DomainNameMapping(V defaultValue) {
    this(4, defaultValue);
  }

  public DomainNameMapping(int initialCapacity, V defaultValue) {
    this(LinkedHashMap.newLinkedHashMap(initialCapacity), defaultValue);
  }

  private DomainNameMapping(Map<String, V> values, V defaultValue) {
    this.values = values;
    this.defaultValue = requireNonNull(defaultValue, "defaultValue");
  }

  final DomainNameMapping<V> frozenCopy() {
    return new DomainNameMapping<>(
        Collections.unmodifiableMap(new LinkedHashMap<>(values)), defaultValue);
  }

  /** Throws {@link UnsupportedOperationException} if a builder made this mapping. */
  public DomainNameMapping<V> add(String hostname, V output) {
    values.put(canonical(hostname), requireNonNull(output, "output"));
    return this;
  }

  /** The default value for null, and for a name that matches nothing. */
  @Override
  public V map(@Nullable String hostname) {
    if (hostname == null) return defaultValue;
    String name;
    try {
      name = canonical(hostname);
    } catch (IllegalArgumentException malformed) { // A peer may send anything.
      return defaultValue;
    }
    String dotted = '.' + name;
    for (var entry : values.entrySet()) {
      String key = entry.getKey();
      if (key.startsWith("*.") ? dotted.endsWith(key.substring(1)) : key.equals(name))
        return entry.getValue();
    }
    return defaultValue;
  }

  private static String canonical(String hostname) {
    return IDN.toASCII(hostname, IDN.ALLOW_UNASSIGNED).toLowerCase(Locale.ROOT);
  }

  /** A read-only view of the entries, in order. */
  public Map<String, V> asMap() {
    return Collections.unmodifiableMap(values);
  }

  @Override
  public String toString() {
    return getClass().getSimpleName() + "(default: " + defaultValue + ", map: " + values + ')';
  }
}
