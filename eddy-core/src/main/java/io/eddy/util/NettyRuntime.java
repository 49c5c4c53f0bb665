package io.eddy.util;

/** The processor count, under the name that ported programs use. Any thread may call it. */
public final class NettyRuntime {
  private NettyRuntime() {}

  /** The JVM's count, which {@code -XX:ActiveProcessorCount} sets. */
  public static int availableProcessors() {
    return Runtime.getRuntime().availableProcessors();
  }
}
