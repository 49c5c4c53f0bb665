package io.eddy.handler.codec.http2;

import org.jspecify.annotations.Nullable;

/** The flags of a frame. A setter changes this object and returns it. */
public final class Http2Flags {
  public static final short END_STREAM = 1;
  public static final short END_HEADERS = 4;
  public static final short ACK = 1;
  public static final short PADDED = 8;
  public static final short PRIORITY = 32;

  private short value;

  public Http2Flags() {}

  public Http2Flags(short value) {
    this.value = value;
  }

  public short value() {
    return value;
  }

  public boolean isFlagSet(short mask) {
    return (value & mask) != 0;
  }

  public Http2Flags setFlag(boolean on, short mask) {
    value = (short) (on ? value | mask : value & ~mask);
    return this;
  }

  public boolean endOfStream() {
    return isFlagSet(END_STREAM);
  }

  public Http2Flags endOfStream(boolean on) {
    return setFlag(on, END_STREAM);
  }

  public boolean endOfHeaders() {
    return isFlagSet(END_HEADERS);
  }

  public Http2Flags endOfHeaders(boolean on) {
    return setFlag(on, END_HEADERS);
  }

  public boolean priorityPresent() {
    return isFlagSet(PRIORITY);
  }

  public Http2Flags priorityPresent(boolean on) {
    return setFlag(on, PRIORITY);
  }

  public boolean paddingPresent() {
    return isFlagSet(PADDED);
  }

  public Http2Flags paddingPresent(boolean on) {
    return setFlag(on, PADDED);
  }

  public boolean ack() {
    return isFlagSet(ACK);
  }

  public Http2Flags ack(boolean on) {
    return setFlag(on, ACK);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Http2Flags flags && flags.value == value;
  }

  @Override
  public int hashCode() {
    return value;
  }

  @Override
  public String toString() {
    return "0x" + Integer.toHexString(value);
  }
}
