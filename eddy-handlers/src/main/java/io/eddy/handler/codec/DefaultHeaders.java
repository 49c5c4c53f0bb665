package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.util.AsciiString;
import io.eddy.util.HashingStrategy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@link Headers} in a hash table. A change that a validator refuses changes nothing. One thread at
 * a time may use it, and it owns no buffer.
 */
public class DefaultHeaders<K, V, T extends Headers<K, V, T>> extends ConvertingHeaders<K, V, T> {
  /** Throws for a name that may not be added. It runs on the thread that adds. */
  public interface NameValidator<K> {
    @SuppressWarnings("rawtypes") // It suits every type of name.
    NameValidator NOT_NULL = name -> requireNonNull(name, "name");

    void validateName(K name);
  }

  /** Throws for a value that may not be added. It runs on the thread that adds. */
  public interface ValueValidator<V> {
    ValueValidator<?> NO_VALIDATION = _ -> {};

    void validate(V value);
  }

  /** Comparable, in the raw form that HashMap looks for, so that colliding names stay cheap. */
  @SuppressWarnings("rawtypes")
  private record Key<K>(K name, HashingStrategy<K> strategy) implements Comparable<Key> {
    @Override
    public int compareTo(Key other) {
      if (!(name instanceof CharSequence a && other.name instanceof CharSequence b)) return 0;
      if (strategy == AsciiString.CASE_INSENSITIVE_HASHER)
        return String.CASE_INSENSITIVE_ORDER.compare(a.toString(), b.toString());
      // Any other strategy may call texts equal that differ.
      boolean exact =
          strategy == AsciiString.CASE_SENSITIVE_HASHER || strategy == HashingStrategy.JAVA_HASHER;
      return exact ? CharSequence.compare(a, b) : 0;
    }

    @Override
    @SuppressWarnings("unchecked") // Only keys of one table meet.
    public boolean equals(@Nullable Object other) {
      return other instanceof Key<?> key && strategy.equals(name, (K) key.name);
    }

    @Override
    public int hashCode() {
      return strategy.hashCode(name);
    }
  }

  private final HashingStrategy<K> strategy;
  private final NameValidator<K> nameValidator;
  private final ValueValidator<V> valueValidator;

  // Fields are numbered, since equal ones may repeat.
  private final Map<Long, Map.Entry<K, V>> fields = new LinkedHashMap<>();
  private final Map<Key<K>, List<Long>> numbersByName;
  private long nextNumber;

  @SuppressWarnings("unchecked")
  public DefaultHeaders(ValueConverter<V> converter) {
    this(converter, (NameValidator<K>) NameValidator.NOT_NULL);
  }

  @SuppressWarnings("unchecked")
  public DefaultHeaders(ValueConverter<V> converter, NameValidator<K> nameValidator) {
    this((HashingStrategy<K>) HashingStrategy.JAVA_HASHER, converter, nameValidator);
  }

  @SuppressWarnings("unchecked")
  public DefaultHeaders(HashingStrategy<K> strategy, ValueConverter<V> converter) {
    this(strategy, converter, (NameValidator<K>) NameValidator.NOT_NULL);
  }

  public DefaultHeaders(
      HashingStrategy<K> strategy, ValueConverter<V> converter, NameValidator<K> nameValidator) {
    this(strategy, converter, nameValidator, 16);
  }

  public DefaultHeaders(
      HashingStrategy<K> strategy,
      ValueConverter<V> converter,
      NameValidator<K> nameValidator,
      int sizeHint) {
    this(strategy, converter, nameValidator, sizeHint, _ -> {});
  }

  public DefaultHeaders(
      HashingStrategy<K> strategy,
      ValueConverter<V> converter,
      NameValidator<K> nameValidator,
      int sizeHint,
      ValueValidator<V> valueValidator) {
    super(converter);
    this.strategy = requireNonNull(strategy, "strategy");
    this.nameValidator = requireNonNull(nameValidator, "nameValidator");
    this.valueValidator = requireNonNull(valueValidator, "valueValidator");
    numbersByName = HashMap.newHashMap(Math.clamp(sizeHint, 0, 1024));
  }

  @SuppressWarnings("unchecked") // T is the subclass.
  private T self() {
    return (T) this;
  }

  private Key<K> key(K name) {
    return new Key<>(requireNonNull(name, "name"), strategy);
  }

  private Stream<V> values(K name) {
    return numbersByName.getOrDefault(key(name), List.of()).stream()
        .map(number -> requireNonNull(fields.get(number)).getValue());
  }

  @Override
  public @Nullable V get(K name) {
    List<Long> numbers = numbersByName.get(key(name));
    return numbers == null ? null : requireNonNull(fields.get(numbers.getFirst())).getValue();
  }

  @Override
  public List<V> getAll(K name) {
    return values(name).collect(Collectors.toCollection(ArrayList::new));
  }

  @Override
  public boolean contains(K name) {
    return numbersByName.containsKey(key(name));
  }

  @Override
  public boolean contains(K name, V value) {
    return values(name).anyMatch(each -> each.equals(value));
  }

  public final boolean contains(K name, V value, HashingStrategy<? super V> sameValue) {
    return values(name).anyMatch(each -> sameValue.equals(each, value));
  }

  @Override
  public int size() {
    return fields.size();
  }

  @Override
  public boolean isEmpty() {
    return fields.isEmpty();
  }

  /** A copy, with each spelling that was added. */
  @Override
  public Set<K> names() {
    return fields.values().stream()
        .map(Map.Entry::getKey)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Over a copy, so the headers may be changed meanwhile. The entries are read-only. */
  @Override
  public Iterator<Map.Entry<K, V>> iterator() {
    return List.copyOf(fields.values()).iterator();
  }

  @Override
  public T add(K name, V value) {
    return append(List.of(checked(name, value)));
  }

  @Override
  public T add(K name, Iterable<? extends V> values) {
    return append(checkedAll(name, values));
  }

  @Override
  public T add(Headers<? extends K, ? extends V, ?> others) {
    if (others == this) throw new IllegalArgumentException("Headers cannot be added to themselves");
    return append(checkedAll(others));
  }

  @Override
  public T set(K name, V value) {
    return set(name, Collections.singletonList(value));
  }

  @Override
  public T set(K name, Iterable<? extends V> values) {
    List<Map.Entry<K, V>> fresh = checkedAll(name, values);
    remove(name);
    return append(fresh);
  }

  @Override
  public T set(Headers<? extends K, ? extends V, ?> others) {
    List<Map.Entry<K, V>> fresh = checkedAll(others);
    clear();
    return append(fresh);
  }

  @Override
  public T setAll(Headers<? extends K, ? extends V, ?> others) {
    List<Map.Entry<K, V>> fresh = checkedAll(others);
    for (Map.Entry<K, V> field : fresh) remove(field.getKey());
    return append(fresh);
  }

  private Map.Entry<K, V> checked(K name, V value) {
    nameValidator.validateName(requireNonNull(name, "name"));
    valueValidator.validate(requireNonNull(value, "value"));
    return Map.entry(name, value);
  }

  private List<Map.Entry<K, V>> checkedAll(K name, Iterable<? extends V> values) {
    List<Map.Entry<K, V>> fresh = new ArrayList<>();
    for (V value : values) fresh.add(checked(name, value));
    return fresh;
  }

  private List<Map.Entry<K, V>> checkedAll(Headers<? extends K, ? extends V, ?> others) {
    List<Map.Entry<K, V>> fresh = new ArrayList<>();
    for (var field : others) fresh.add(checked(field.getKey(), field.getValue()));
    return fresh;
  }

  private T append(List<Map.Entry<K, V>> fresh) {
    for (Map.Entry<K, V> field : fresh) {
      Long number = nextNumber++;
      numbersByName.computeIfAbsent(key(field.getKey()), _ -> new ArrayList<>(1)).add(number);
      fields.put(number, field);
    }
    return self();
  }

  @Override
  public boolean remove(K name) {
    List<Long> numbers = numbersByName.remove(key(name));
    if (numbers != null) numbers.forEach(fields::remove);
    return numbers != null;
  }

  @Override
  public T clear() {
    fields.clear();
    numbersByName.clear();
    return self();
  }

  /** Order matters only among the values of one name. */
  @Override
  @SuppressWarnings("unchecked") // Names of another type match nothing.
  public boolean equals(@Nullable Object other) {
    return other instanceof Headers<?, ?, ?> headers
        && headers.size() == size()
        && numbersByName.keySet().stream()
            .allMatch(
                key -> getAll(key.name).equals(((Headers<K, V, ?>) headers).getAll(key.name)));
  }

  @Override
  public int hashCode() {
    return numbersByName.keySet().stream()
        .mapToInt(key -> key.hashCode() ^ getAll(key.name).hashCode())
        .sum();
  }

  @Override
  public String toString() {
    return fields.values().stream()
        .map(field -> field.getKey() + ": " + field.getValue())
        .collect(Collectors.joining(", ", getClass().getSimpleName() + '[', "]"));
  }
}
