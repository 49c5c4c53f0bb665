package io.eddy.util;

import io.eddy.util.internal.Log;
import org.jspecify.annotations.Nullable;

/**
 * Counting for messages of unknown type: objects that have no count are left alone. Any thread may
 * call it.
 */
public final class ReferenceCountUtil {
  private static final Log LOG = new Log(ReferenceCountUtil.class);

  private ReferenceCountUtil() {}

  /** Retains the message if it is {@link ReferenceCounted}, and returns it. */
  public static <T> T retain(T message) {
    if (message instanceof ReferenceCounted counted) counted.retain();
    return message;
  }

  /** Retains the message if it is {@link ReferenceCounted}, and returns it. */
  public static <T> T retain(T message, int increment) {
    if (message instanceof ReferenceCounted counted) counted.retain(increment);
    return message;
  }

  /**
   * Calls {@link ReferenceCounted#touch(Object)} if the message has it, and returns the message.
   */
  public static <T> T touch(T message) {
    if (message instanceof ReferenceCounted counted) counted.touch();
    return message;
  }

  /**
   * Calls {@link ReferenceCounted#touch(Object)} if the message has it, and returns the message.
   */
  public static <T> T touch(T message, @Nullable Object hint) {
    if (message instanceof ReferenceCounted counted) counted.touch(hint);
    return message;
  }

  /** Releases the message if it is {@link ReferenceCounted}. Returns whether that freed it. */
  public static boolean release(@Nullable Object message) {
    return message instanceof ReferenceCounted counted && counted.release();
  }

  /** Releases the message if it is {@link ReferenceCounted}. Returns whether that freed it. */
  public static boolean release(@Nullable Object message, int decrement) {
    return message instanceof ReferenceCounted counted && counted.release(decrement);
  }

  /** Releases, and logs a failure instead of throwing it. */
  public static void safeRelease(@Nullable Object message) {
    try {
      release(message);
    } catch (Throwable failure) {
      LOG.warn("A message could not be released", failure);
    }
  }

  /** The message's count, or -1 if it has none. */
  public static int refCnt(@Nullable Object message) {
    return message instanceof ReferenceCounted counted ? counted.refCnt() : -1;
  }
}
