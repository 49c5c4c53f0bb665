package io.eddy.sim.agent;

import static java.lang.annotation.ElementType.METHOD;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/**
 * Says where the JVM calls a static method. Every thread calls it, in a simulation or not. Its name
 * must be unique among hooks, and its signature may use only the JDK's public types.
 */
@Target(METHOD)
@Retention(RUNTIME)
public @interface Hook {
  /** How the hook is called. */
  enum Kind {
    /**
     * When the member starts, with as many of its receiver and arguments as the hook takes. A hook
     * that returns true, or an object, ends the member, with that object as its result.
     */
    BEFORE,
    /** When the member returns, with its receiver if the hook takes one. */
    AFTER,
    /** In place of a call, with the receiver and the arguments. */
    INSTEAD,
    /** With the result of a call, or the value of a static field, which it replaces. */
    RESULT
  }

  /** Which classes outside the JDK are patched. */
  enum Programs {
    NONE,
    /** Those of a {@link ProcessLoader}. */
    PROCESSES,
    ALL
  }

  Kind kind();

  /** Such as {@code java/lang/Object.wait}. The start of a descriptor may follow the name. */
  String[] at();

  /** For INSTEAD and RESULT, a pattern for the names of the JDK's classes that are patched. */
  String inJdk() default "";

  /** For INSTEAD and RESULT. */
  Programs inPrograms() default Programs.NONE;

  /** A pattern for the names of classes that {@link #inPrograms} leaves out. */
  String except() default "";
}
