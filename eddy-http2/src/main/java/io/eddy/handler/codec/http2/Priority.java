package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.PROTOCOL_ERROR;
import static io.eddy.handler.codec.http2.Http2Exception.connectionError;

import io.eddy.buffer.ByteBuf;
import io.eddy.util.internal.Checks;

/** A stream's priority, which Eddy carries and reports but does not act on. */
record Priority(int dependency, short weight, boolean exclusive) {
  static Priority read(int streamId, ByteBuf payload) throws Http2Exception {
    int word = payload.readInt();
    int dependency = word & Integer.MAX_VALUE;
    if (dependency == streamId)
      throw connectionError(PROTOCOL_ERROR, "Stream %d depends on itself", streamId);
    return new Priority(dependency, (short) (payload.readUnsignedByte() + 1), word < 0);
  }

  void writeTo(ByteBuf payload) {
    Checks.notNegative(dependency, "streamDependency");
    Checks.between(weight, Http2CodecUtil.MIN_WEIGHT, Http2CodecUtil.MAX_WEIGHT, "weight");
    payload.writeInt(exclusive ? dependency | Integer.MIN_VALUE : dependency).writeByte(weight - 1);
  }
}
