package io.eddy.handler.codec.http;

import java.util.Set;
import java.util.stream.Stream;

/** Tells which classes override any of some methods, so that the others need not call them. */
final class Overrides extends ClassValue<Boolean> {
  private final Set<Class<?>> own;
  private final Set<String> methods;

  /** The search upwards ends at any of the {@code own} classes. */
  Overrides(Set<Class<?>> own, String... methods) {
    this.own = own;
    this.methods = Set.of(methods);
  }

  @Override
  protected Boolean computeValue(Class<?> type) {
    if (own.contains(type)) return false;
    try {
      return Stream.of(type.getDeclaredMethods()).anyMatch(each -> methods.contains(each.getName()))
          || get(type.getSuperclass());
    } catch (LinkageError _) {
      return true; // Some method names an absent class. Calling the hooks is never wrong.
    }
  }
}
