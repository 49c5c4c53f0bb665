package io.eddy.util.collection;

import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A {@link CharObjectMap} that iterates in the order of its keys. */
public class CharObjectHashMap<V> extends AbstractMap<Character, V> implements CharObjectMap<V> {
  private final Map<Character, V> values = new TreeMap<>();

  public CharObjectHashMap() {}

  @Override
  public @Nullable V get(char key) {
    return values.get(key);
  }

  @Override
  public @Nullable V put(char key, V value) {
    return values.put(key, value);
  }

  @Override
  public @Nullable V put(Character key, V value) {
    return put(key.charValue(), value);
  }

  @Override
  public @Nullable V remove(char key) {
    return values.remove(key);
  }

  @Override
  public boolean containsKey(char key) {
    return values.containsKey(key);
  }

  @Override
  public Set<Entry<Character, V>> entrySet() {
    return values.entrySet();
  }

  @Override
  public Iterable<PrimitiveEntry<V>> entries() {
    return entrySet().stream().<PrimitiveEntry<V>>map(Unboxed::new).toList();
  }

  private record Unboxed<V>(Map.Entry<Character, V> entry) implements PrimitiveEntry<V> {
    @Override
    public char key() {
      return entry.getKey();
    }

    @Override
    public V value() {
      return entry.getValue();
    }

    @Override
    public void setValue(V value) {
      entry.setValue(value);
    }
  }

  /** How {@link #toString} shows a key. */
  protected String keyToString(char key) {
    return String.valueOf(key);
  }

  @Override
  public String toString() {
    var text = new StringJoiner(", ", "{", "}");
    values.forEach((key, value) -> text.add(keyToString(key) + '=' + value));
    return text.toString();
  }
}
