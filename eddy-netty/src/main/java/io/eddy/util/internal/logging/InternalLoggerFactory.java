package io.eddy.util.internal.logging;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Chooses where frameworks' logs and Eddy's own go: by default to SLF4J if it has a provider, or
 * else to Log4j 2 if that has one, or else to {@code java.util.logging}. Any thread may call it.
 */
public abstract class InternalLoggerFactory {
  private static volatile @Nullable InternalLoggerFactory chosen;

  public InternalLoggerFactory() {}

  public static InternalLoggerFactory getDefaultFactory() {
    InternalLoggerFactory factory = chosen;
    if (factory == null) chosen = factory = detect();
    return factory;
  }

  public static void setDefaultFactory(InternalLoggerFactory factory) {
    chosen = requireNonNull(factory, "factory");
  }

  public static InternalLogger getInstance(Class<?> owner) {
    return getInstance(owner.getName());
  }

  public static InternalLogger getInstance(String name) {
    return getDefaultFactory().newInstance(name);
  }

  protected abstract InternalLogger newInstance(String name);

  private static InternalLoggerFactory detect() {
    if (isPresent("org.slf4j.LoggerFactory") && Slf4JLoggerFactory.hasProvider()) {
      return Slf4JLoggerFactory.INSTANCE;
    }
    return isPresent("org.apache.logging.log4j.LogManager") && Log4J2LoggerFactory.hasProvider()
        ? Log4J2LoggerFactory.INSTANCE
        : JdkLoggerFactory.INSTANCE;
  }

  private static boolean isPresent(String className) {
    try {
      Class.forName(className, false, InternalLoggerFactory.class.getClassLoader());
      return true;
    } catch (ClassNotFoundException _) {
      return false;
    }
  }
}
