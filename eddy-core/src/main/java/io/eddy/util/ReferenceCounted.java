package io.eddy.util;

import org.jspecify.annotations.Nullable;

/**
 * An object, such as a buffer, that is freed when its reference count reaches 0. The count starts
 * at 1, and may be changed on any thread.
 *
 * <p>The rule is that the last user releases it. Writing a message to a channel, or firing it to
 * the next handler, passes your reference on: do not touch it afterwards. To pass it on and also
 * keep it, retain it first.
 *
 * {@snippet :
 * channel.writeAndFlush(buffer.retainedDuplicate()); // the channel releases this one
 * buffer.release(); // and this one is still ours
 * }
 *
 * <p>A pooled buffer that is dropped without a release is logged as a leak, once the garbage
 * collector finds it.
 */
public interface ReferenceCounted {
  /** The current count, which is 0 once the object has been freed. */
  int refCnt();

  /**
   * Adds a reference, which takes one more {@link #release()} to give up. Returns this object.
   *
   * @throws IllegalReferenceCountException if it has been freed
   */
  ReferenceCounted retain();

  /** Adds this many references at once, and returns this object. */
  ReferenceCounted retain(int increment);

  /** The same as {@code touch(null)}. */
  ReferenceCounted touch();

  /**
   * Records the caller's stack and the hint, for the report if the object leaks. Buffers do so only
   * at {@link ResourceLeakDetector.Level#PARANOID}.
   */
  ReferenceCounted touch(@Nullable Object hint);

  /**
   * Gives up one reference. Returns true if that was the last, so that the object is now freed.
   *
   * @throws IllegalReferenceCountException if it had been freed already
   */
  boolean release();

  /**
   * Gives up this many references. Returns true if the object is now freed.
   *
   * @throws IllegalReferenceCountException if it has fewer
   */
  boolean release(int decrement);
}
