package io.eddy.util;

import static java.util.Objects.requireNonNull;

import java.net.IDN;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds a mapping from host names, in any case. {@code *.example.com} matches one label. One
 * thread at a time may use it.
 */
public class DomainWildcardMappingBuilder<V> {
  private final Map<String, V> values;
  private final V defaultValue;

  public DomainWildcardMappingBuilder(V defaultValue) {
    this(4, defaultValue);
  }

  public DomainWildcardMappingBuilder(int initialCapacity, V defaultValue) {
    values = HashMap.newHashMap(initialCapacity);
    this.defaultValue = requireNonNull(defaultValue, "defaultValue");
  }

  /**
   * Maps a host name, or a pattern such as {@code *.example.com}, to a value. An exact name wins
   * over a pattern.
   *
   * @throws IllegalArgumentException if a star is anywhere but in a leading {@code *.}
   */
  public DomainWildcardMappingBuilder<V> add(String hostname, V output) {
    String name = IDN.toASCII(hostname, IDN.ALLOW_UNASSIGNED).toLowerCase(Locale.ROOT);
    String domain = name.startsWith("*.") ? name.substring(2) : name;
    if (domain.isEmpty() || domain.contains("*")) {
      throw new IllegalArgumentException(
          "'" + hostname + "' is neither a host name nor a pattern such as *.example.com");
    }
    values.put(name, requireNonNull(output, "output"));
    return this;
  }

  /** The mapping gives the default value for null, and for a name that matches nothing. */
  public Mapping<@Nullable String, V> build() {
    Map<String, V> known = Map.copyOf(values);
    V fallback = defaultValue;
    return hostname -> {
      if (hostname == null) return fallback;
      String name = hostname.toLowerCase(Locale.ROOT);
      V exact = known.get(name);
      int dot = name.indexOf('.');
      if (exact != null) return exact;
      return dot > 0 ? known.getOrDefault('*' + name.substring(dot), fallback) : fallback;
    };
  }
}
