package io.eddy.handler.codec.compression.internal;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** Finds by name the codecs that Netty's compression jar adds to the bridge's package. */
public final class OptionalCodecs {
  private static final String PACKAGE =
      OptionalCodecs.class.getPackageName().replaceFirst("internal$", "");

  private OptionalCodecs() {}

  /** Loads a class without initializing it, as a codec's initializer asks if it is available. */
  public static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, false, OptionalCodecs.class.getClassLoader());
  }

  public static Class<?> codec(String simpleName) throws ClassNotFoundException {
    return load(PACKAGE + simpleName);
  }

  /** Why the codec is absent, or null if it is there. */
  public static @Nullable Throwable absence(String codec) {
    try {
      codec(codec);
      return null;
    } catch (ClassNotFoundException | LinkageError absent) {
      return absent;
    }
  }

  /** As above, for a codec whose native library is loaded by the given static method. */
  public static @Nullable Throwable absence(String codec, String loader, String method) {
    try {
      load(loader).getMethod(method).invoke(null);
      return absence(codec);
    } catch (InvocationTargetException failed) {
      return requireNonNull(failed.getCause());
    } catch (ReflectiveOperationException | LinkageError absent) {
      return absent;
    }
  }
}
