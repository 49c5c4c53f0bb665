package io.eddy.channel;

import java.lang.reflect.Constructor;

/** Makes channels with their class's public no-argument constructor. Any thread may call it. */
public class ReflectiveChannelFactory<T extends Channel> implements ChannelFactory<T> {
  private final Constructor<? extends T> constructor;

  public ReflectiveChannelFactory(Class<? extends T> type) {
    try {
      constructor = type.getConstructor();
    } catch (NoSuchMethodException absent) {
      throw new IllegalArgumentException(
          type.getName() + " has no public constructor without arguments", absent);
    }
  }

  @Override
  public T newChannel() {
    try {
      return constructor.newInstance();
    } catch (ReflectiveOperationException failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      throw new ChannelException("Could not make a " + constructor.getName() + ": " + cause, cause);
    }
  }

  @Override
  public String toString() {
    return "ReflectiveChannelFactory(" + constructor.getName() + ')';
  }
}
