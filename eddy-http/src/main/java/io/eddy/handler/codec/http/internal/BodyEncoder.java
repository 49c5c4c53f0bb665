package io.eddy.handler.codec.http.internal;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.embedded.EmbeddedChannel;

/** Runs a body through an encoding channel. One thread at a time may use it. */
public record BodyEncoder(EmbeddedChannel channel) {
  /** The piece stays the caller's, who also owns the result. That may be empty. */
  public ByteBuf encode(ByteBuf piece, boolean last) {
    if (piece.isReadable()) channel.writeOutbound(piece.retainedDuplicate());
    if (last) channel.finish();
    var parts = channel.outboundMessages();
    ByteBuf joined = Unpooled.wrappedBuffer(parts.toArray(ByteBuf[]::new));
    parts.clear();
    return joined;
  }

  /** Frees the encoder, and drops the ending that it makes. */
  public void abandon() {
    channel.close();
    channel.releaseOutbound();
  }
}
