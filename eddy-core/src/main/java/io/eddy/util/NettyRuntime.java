package io.eddy.util;

/** The processor count by which groups are sized. Any thread may call it. */
public final class NettyRuntime {
  private NettyRuntime() {}

  /** The JVM's count, which {@code -XX:ActiveProcessorCount} sets. */
  public static int availableProcessors() {
    return Runtime.getRuntime().availableProcessors();
  }
}
