package io.eddy.util;

import static java.util.Objects.requireNonNull;

import io.eddy.util.internal.Simulator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Names a typed value in an {@link AttributeMap}. There is one key for each name. Immutable.
 *
 * {@snippet :
 * AttributeKey<String> user = AttributeKey.valueOf("user");
 * channel.attr(user).set("alice");
 * }
 */
public final class AttributeKey<T> extends AbstractConstant<AttributeKey<T>> {
  private static final Map<String, AttributeKey<?>> KEYS = new ConcurrentHashMap<>();

  private AttributeKey(String name) {
    super(name);
  }

  /** The key of this name, made if it is new. */
  @SuppressWarnings("unchecked")
  public static <T> AttributeKey<T> valueOf(String name) {
    if (!exists(name)) KEYS.putIfAbsent(name, new AttributeKey<>(name));
    return (AttributeKey<T>) requireNonNull(KEYS.get(name));
  }

  /** The key named after the class and {@code name}, so that libraries' keys do not clash. */
  public static <T> AttributeKey<T> valueOf(Class<?> scope, String name) {
    return valueOf(scope.getName() + '#' + name);
  }

  /** Makes a key, and throws if the name is taken. */
  public static <T> AttributeKey<T> newInstance(String name) {
    if (Simulator.current() != null) return valueOf(name); // Each simulated process makes it anew.
    var key = new AttributeKey<T>(name);
    if (KEYS.putIfAbsent(name, key) != null) {
      throw new IllegalArgumentException("The attribute key '" + name + "' already exists");
    }
    return key;
  }

  public static boolean exists(String name) {
    return KEYS.containsKey(name);
  }
}
