package io.eddy.util.internal;

import io.eddy.util.concurrent.FastThreadLocal;
import java.util.ArrayList;

/** Scratch objects for the calling thread. Each is new, since that is cheap. */
public final class InternalThreadLocalMap {
  private static final InternalThreadLocalMap INSTANCE = new InternalThreadLocalMap();

  private InternalThreadLocalMap() {}

  public static InternalThreadLocalMap get() {
    return INSTANCE;
  }

  /** Drops this thread's {@link FastThreadLocal} values. */
  public static void remove() {
    FastThreadLocal.removeAll();
  }

  public static void destroy() {
    remove();
  }

  public StringBuilder stringBuilder() {
    return new StringBuilder();
  }

  @SuppressWarnings("NonApiType")
  public <E> ArrayList<E> arrayList() {
    return new ArrayList<>();
  }

  @SuppressWarnings("NonApiType")
  public <E> ArrayList<E> arrayList(int capacity) {
    return new ArrayList<>(capacity);
  }
}
