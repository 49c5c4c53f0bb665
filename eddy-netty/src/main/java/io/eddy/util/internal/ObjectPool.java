package io.eddy.util.internal;

import static java.util.Objects.requireNonNull;

import io.eddy.util.Recycler;

/** Makes a new object each time, like {@link Recycler}. Any thread may call it. */
public abstract class ObjectPool<T> {
  /** Takes back an object that its user is done with. */
  public interface Handle<T> {
    void recycle(T object);
  }

  /** Makes the pool's objects. */
  public interface ObjectCreator<T> {
    T newObject(Handle<T> handle);
  }

  ObjectPool() {}

  public static <T> ObjectPool<T> newPool(ObjectCreator<T> creator) {
    requireNonNull(creator, "creator");
    return new ObjectPool<>() {
      @Override
      public T get() {
        return creator.newObject(DiscardingHandle.instance());
      }
    };
  }

  public abstract T get();
}
