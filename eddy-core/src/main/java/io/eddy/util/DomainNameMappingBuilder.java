package io.eddy.util;

/** Builds a {@link DomainNameMapping} that cannot change. One thread at a time may use it. */
public final class DomainNameMappingBuilder<V> {
  private final DomainNameMapping<V> mapping;

  public DomainNameMappingBuilder(V defaultValue) {
    mapping = new DomainNameMapping<>(defaultValue);
  }

  public DomainNameMappingBuilder(int initialCapacity, V defaultValue) {
    mapping = new DomainNameMapping<>(initialCapacity, defaultValue);
  }

  public DomainNameMappingBuilder<V> add(String hostname, V output) {
    mapping.add(hostname, output);
    return this;
  }

  public DomainNameMapping<V> build() {
    return mapping.frozenCopy();
  }
}
