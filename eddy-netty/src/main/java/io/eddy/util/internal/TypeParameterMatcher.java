package io.eddy.util.internal;

import org.jspecify.annotations.Nullable;

/** Tells whether a message is of some class. Immutable. */
public abstract class TypeParameterMatcher {
  TypeParameterMatcher() {}

  public static TypeParameterMatcher get(Class<?> type) {
    return new TypeParameterMatcher() {
      @Override
      public boolean match(@Nullable Object message) {
        return type == Object.class || type.isInstance(message);
      }
    };
  }

  /** For the class that the instance's own class gave as this type parameter of its superclass. */
  public static TypeParameterMatcher find(Object instance, Class<?> generic, String parameter) {
    var parameters = generic.getTypeParameters();
    for (int i = 0; i < parameters.length; i++) {
      if (parameters[i].getName().equals(parameter)) {
        return get(new TypeArguments(generic, i).computeValue(instance.getClass()));
      }
    }
    throw new IllegalStateException(generic.getName() + " has no type parameter " + parameter);
  }

  public abstract boolean match(@Nullable Object message);
}
