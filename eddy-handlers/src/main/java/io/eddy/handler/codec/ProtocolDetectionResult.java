package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The outcome of a look at a connection's first bytes. Immutable. */
public final class ProtocolDetectionResult<T> {
  private static final ProtocolDetectionResult<?> UNDECIDED =
      new ProtocolDetectionResult<>(ProtocolDetectionState.NEEDS_MORE_DATA, null);
  private static final ProtocolDetectionResult<?> INVALID =
      new ProtocolDetectionResult<>(ProtocolDetectionState.INVALID, null);

  private final ProtocolDetectionState state;
  private final @Nullable T protocol;

  private ProtocolDetectionResult(ProtocolDetectionState state, @Nullable T protocol) {
    this.state = state;
    this.protocol = protocol;
  }

  /** Always the same object, so {@code ==} finds it. */
  @SuppressWarnings("unchecked")
  public static <T> ProtocolDetectionResult<T> needsMoreData() {
    return (ProtocolDetectionResult<T>) UNDECIDED;
  }

  /** Always the same object, so {@code ==} finds it. */
  @SuppressWarnings("unchecked")
  public static <T> ProtocolDetectionResult<T> invalid() {
    return (ProtocolDetectionResult<T>) INVALID;
  }

  public static <T> ProtocolDetectionResult<T> detected(T protocol) {
    return new ProtocolDetectionResult<>(
        ProtocolDetectionState.DETECTED, requireNonNull(protocol, "protocol"));
  }

  public ProtocolDetectionState state() {
    return state;
  }

  /** Null unless one was detected. */
  public @Nullable T detectedProtocol() {
    return protocol;
  }
}
