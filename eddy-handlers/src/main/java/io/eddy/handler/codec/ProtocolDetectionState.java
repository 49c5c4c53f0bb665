package io.eddy.handler.codec;

/** What a look at a connection's first bytes has found. */
public enum ProtocolDetectionState {
  NEEDS_MORE_DATA,
  INVALID,
  DETECTED
}
