package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import io.eddy.util.AsciiString;
import io.eddy.util.HashingStrategy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * {@link Headers} in an array, with a hash index once there are many. A change that a validator
 * refuses changes nothing. One thread at a time may use it, and it owns no buffer.
 */
public class DefaultHeaders<K, V, T extends Headers<K, V, T>> extends ConvertingHeaders<K, V, T> {
  /** Throws for a name that may not be added. It runs on the thread that adds. */
  public interface NameValidator<K> {
    @SuppressWarnings("rawtypes") // It suits every type of name.
    NameValidator NOT_NULL = name -> requireNonNull(name, "name");

    /**
     * Returns normally to accept the name. What it throws reaches the caller that was adding it.
     */
    void validateName(K name);
  }

  /** Throws for a value that may not be added. It runs on the thread that adds. */
  public interface ValueValidator<V> {
    ValueValidator<?> NO_VALIDATION = _ -> {};

    /**
     * Returns normally to accept the value. What it throws reaches the caller that was adding it.
     */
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

  private static final class Field<K, V> implements Map.Entry<K, V> {
    final K name;
    V value;

    /** Null once it has been removed. */
    @Nullable DefaultHeaders<K, V, ?> owner;

    Field(DefaultHeaders<K, V, ?> owner, K name, V value) {
      this.owner = owner;
      this.name = name;
      this.value = value;
    }

    boolean isRemoved() {
      return owner == null;
    }

    @Override
    public K getKey() {
      return name;
    }

    @Override
    public V getValue() {
      return value;
    }

    @Override
    public V setValue(V next) {
      V before = value;
      value = owner == null ? requireNonNull(next, "value") : owner.checkedValue(next);
      return before;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Map.Entry<?, ?> entry
          && name.equals(entry.getKey())
          && value.equals(entry.getValue());
    }

    @Override
    public int hashCode() {
      return name.hashCode() ^ value.hashCode();
    }

    @Override
    public String toString() {
      return name + "=" + value;
    }
  }

  /** Up to this many fields, a search is quicker than hashing. */
  private static final int MOST_UNINDEXED = 32;

  private final HashingStrategy<K> strategy;
  private final NameValidator<K> nameValidator;
  private final ValueValidator<V> valueValidator;

  /** In the order of their adding. A removed one stays, marked, until the array is replaced. */
  private Field<K, V>[] fields;

  private int end;
  private int size;

  /** The bits of every name that has been added, so that most absent ones need no search. */
  private long nameBits;

  private @Nullable Map<Key<K>, List<Field<K, V>>> index;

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
    fields = newArray(Math.clamp(sizeHint, 2, MOST_UNINDEXED));
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  private Field<K, V>[] newArray(int length) {
    return new Field[length];
  }

  @SuppressWarnings("unchecked") // T is the subclass.
  private T self() {
    return (T) this;
  }

  // Finding

  private Key<K> key(K name) {
    return new Key<>(requireNonNull(name, "name"), strategy);
  }

  private @Nullable Field<K, V> first(K name) {
    if (index != null) {
      List<Field<K, V>> found = index.get(key(name));
      return found == null ? null : found.getFirst();
    }
    if ((nameBits & bitsOf(requireNonNull(name, "name"))) == 0) return null;
    for (int i = 0; i < end; i++) {
      if (matches(fields[i], name)) return fields[i];
    }
    return null;
  }

  /** Equal names have the same bits. Nothing is known of what another strategy calls equal. */
  private long bitsOf(K name) {
    if (strategy != AsciiString.CASE_SENSITIVE_HASHER
        && strategy != AsciiString.CASE_INSENSITIVE_HASHER) return -1;
    var text = (CharSequence) name;
    int length = text.length();
    return length == 0 ? 1 : 1L << (5 * length + (text.charAt(length - 1) | 0x20));
  }

  private boolean matches(Field<K, V> field, K name) {
    return (field.name == name || strategy.equals(field.name, name)) && !field.isRemoved();
  }

  private List<Field<K, V>> all(K name) {
    if (index != null) return index.getOrDefault(key(name), List.of());
    if (first(name) == null) return List.of();
    List<Field<K, V>> found = new ArrayList<>(2);
    for (int i = 0; i < end; i++) {
      if (matches(fields[i], name)) found.add(fields[i]);
    }
    return found;
  }

  @Override
  public @Nullable V get(K name) {
    Field<K, V> field = first(name);
    return field == null ? null : field.value;
  }

  @Override
  public List<V> getAll(K name) {
    List<V> values = new ArrayList<>();
    for (Field<K, V> field : all(name)) values.add(field.value);
    return values;
  }

  /** The values of one name. The iterator can remove them. */
  public Iterator<V> valueIterator(K name) {
    Iterator<Field<K, V>> found = List.copyOf(all(name)).iterator();
    return new Iterator<>() {
      private @Nullable Field<K, V> current;

      @Override
      public boolean hasNext() {
        return found.hasNext();
      }

      @Override
      public V next() {
        current = found.next();
        return current.value;
      }

      @Override
      public void remove() {
        if (current == null || current.isRemoved()) throw new IllegalStateException("No value");
        current.owner = null;
        size--;
        if (index == null) return;
        List<Field<K, V>> namesakes = all(name);
        Field<K, V> removed = current;
        namesakes.removeIf(field -> field == removed);
        if (namesakes.isEmpty()) index.remove(key(name));
      }
    };
  }

  @Override
  public boolean contains(K name) {
    return first(name) != null;
  }

  @Override
  public boolean contains(K name, V value) {
    return getAll(name).contains(value);
  }

  public final boolean contains(K name, V value, HashingStrategy<? super V> sameValue) {
    for (Field<K, V> field : all(name)) {
      if (sameValue.equals(field.value, value)) return true;
    }
    return false;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isEmpty() {
    return size == 0;
  }

  /** A copy, with each spelling that was added. */
  @Override
  public Set<K> names() {
    Set<K> names = new LinkedHashSet<>();
    for (Map.Entry<K, V> field : this) names.add(field.getKey());
    return names;
  }

  /** The headers may be changed meanwhile. It leaves out what is added or removed. */
  @Override
  public Iterator<Map.Entry<K, V>> iterator() {
    return new Iterator<>() {
      private final Field<K, V>[] seen = fields;
      private final int stop = end;
      private int at;

      @Override
      public boolean hasNext() {
        while (at < stop && seen[at].isRemoved()) at++;
        return at < stop;
      }

      @Override
      public Map.Entry<K, V> next() {
        if (!hasNext()) throw new NoSuchElementException();
        return seen[at++];
      }
    };
  }

  // Changing

  /** Runs before a value is added to the name's others, if it has any. It may throw to refuse. */
  protected void beforeAdd(K name) {}

  @Override
  public T add(K name, V value) {
    var field = checked(name, value);
    beforeAdd(name);
    return append(field);
  }

  @Override
  public T add(K name, Iterable<? extends V> values) {
    return appendAll(checkedAll(name, values));
  }

  @Override
  public T add(Headers<? extends K, ? extends V, ?> others) {
    if (others == this) throw new IllegalArgumentException("Headers cannot be added to themselves");
    return appendAll(checkedAll(others));
  }

  @Override
  public T set(K name, V value) {
    var field = checked(name, value);
    remove(name);
    return append(field);
  }

  @Override
  public T set(K name, Iterable<? extends V> values) {
    List<Field<K, V>> fresh = checkedAll(name, values);
    remove(name);
    return appendAll(fresh);
  }

  @Override
  public T set(Headers<? extends K, ? extends V, ?> others) {
    List<Field<K, V>> fresh = checkedAll(others);
    clear();
    return appendAll(fresh);
  }

  @Override
  public T setAll(Headers<? extends K, ? extends V, ?> others) {
    List<Field<K, V>> fresh = checkedAll(others);
    for (Field<K, V> field : fresh) remove(field.name);
    return appendAll(fresh);
  }

  /** For a decoder that has made the validators' checks itself. */
  protected final void addValidated(K name, V value) {
    append(new Field<>(this, name, value));
  }

  private Field<K, V> checked(K name, V value) {
    nameValidator.validateName(requireNonNull(name, "name"));
    return new Field<>(this, name, checkedValue(value));
  }

  private V checkedValue(V value) {
    valueValidator.validate(requireNonNull(value, "value"));
    return value;
  }

  private List<Field<K, V>> checkedAll(K name, Iterable<? extends V> values) {
    List<Field<K, V>> fresh = new ArrayList<>();
    for (V value : values) fresh.add(checked(name, value));
    return fresh;
  }

  private List<Field<K, V>> checkedAll(Headers<? extends K, ? extends V, ?> others) {
    List<Field<K, V>> fresh = new ArrayList<>();
    for (var field : others) fresh.add(checked(field.getKey(), field.getValue()));
    return fresh;
  }

  private T appendAll(List<Field<K, V>> fresh) {
    for (Field<K, V> field : fresh) beforeAdd(field.name);
    for (Field<K, V> field : fresh) append(field);
    return self();
  }

  private T append(Field<K, V> field) {
    if (end == fields.length) compact();
    fields[end++] = field;
    nameBits |= bitsOf(field.name);
    size++;
    if (index != null) addTo(index, field);
    else if (size > MOST_UNINDEXED) compact();
    return self();
  }

  private void addTo(Map<Key<K>, List<Field<K, V>>> table, Field<K, V> field) {
    table.computeIfAbsent(key(field.name), _ -> new ArrayList<>(1)).add(field);
  }

  /** Into a new array with room to grow, since an iterator may be using the old one. */
  private void compact() {
    Field<K, V>[] kept = newArray(2 * size + 2);
    Map<Key<K>, List<Field<K, V>>> table = size > MOST_UNINDEXED ? new HashMap<>() : null;
    for (int from = 0, to = 0; from < end; from++) {
      if (fields[from].isRemoved()) continue;
      kept[to++] = fields[from];
      if (table != null) addTo(table, fields[from]);
    }
    fields = kept;
    end = size;
    index = table;
  }

  @Override
  public boolean remove(K name) {
    List<Field<K, V>> found = all(name);
    if (found.isEmpty()) return false;
    for (Field<K, V> field : found) field.owner = null;
    size -= found.size();
    if (index != null) index.remove(key(name));
    return true;
  }

  @Override
  public T clear() {
    fields = newArray(Math.min(fields.length, MOST_UNINDEXED));
    end = size = 0;
    index = null;
    return self();
  }

  // Comparing

  private Map<Key<K>, List<V>> byName() {
    Map<Key<K>, List<V>> values = new HashMap<>();
    for (var field : this)
      values.computeIfAbsent(key(field.getKey()), _ -> new ArrayList<>(1)).add(field.getValue());
    return values;
  }

  /** Order matters only among the values of one name. */
  @Override
  @SuppressWarnings("unchecked") // Names of another type match nothing.
  public boolean equals(@Nullable Object other) {
    return other instanceof Headers<?, ?, ?> headers
        && equals((Headers<K, V, ?>) headers, HashingStrategy.JAVA_HASHER);
  }

  public final boolean equals(Headers<K, V, ?> others, HashingStrategy<V> sameValue) {
    if (others.size() != size) return false;
    for (var named : byName().entrySet()) {
      List<V> ours = named.getValue();
      List<V> theirs = others.getAll(named.getKey().name);
      if (ours.size() != theirs.size()) return false;
      for (int i = 0; i < ours.size(); i++) {
        if (!sameValue.equals(ours.get(i), theirs.get(i))) return false;
      }
    }
    return true;
  }

  @Override
  @SuppressWarnings("unchecked")
  public int hashCode() {
    return hashCode(HashingStrategy.JAVA_HASHER);
  }

  public final int hashCode(HashingStrategy<V> valueHasher) {
    int hash = 0;
    for (var field : this)
      hash += strategy.hashCode(field.getKey()) ^ valueHasher.hashCode(field.getValue());
    return hash;
  }

  @Override
  public String toString() {
    var text = new StringJoiner(", ", getClass().getSimpleName() + '[', "]");
    for (var field : this) text.add(field.getKey() + ": " + field.getValue());
    return text.toString();
  }
}
