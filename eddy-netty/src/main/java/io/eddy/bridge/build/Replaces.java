package io.eddy.bridge.build;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a method of an {@link AddsTo} class that takes the place of the target's own. The build
 * fails if the target has no such method, or has one and this mark is missing. To call the replaced
 * {@code foo}, declare a {@code private native} method {@code ownFoo} of the same type.
 *
 * <p>On a class, it marks one that takes the place of Eddy's class of the same name.
 */
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Replaces {}
