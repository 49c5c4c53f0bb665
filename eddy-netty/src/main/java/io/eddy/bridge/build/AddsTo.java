package io.eddy.bridge.build;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a class whose members, nested classes and interfaces become those of one of Eddy's classes.
 * Every mention of the marked class then means that target.
 *
 * <p>The marked class may extend the target. Its constructors' {@code super(...)} then act as
 * {@code this(...)}. Private constructors are left out, and the static initializer runs after the
 * target's. It cannot add instance fields, so objects are no larger on the bridge.
 */
@Target(ElementType.TYPE)
public @interface AddsTo {
  /** The target. */
  Class<?> value();
}
