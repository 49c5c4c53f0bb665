package io.eddy.handler.codec.http.internal;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.handler.codec.compression.DecompressionException;
import io.eddy.handler.codec.compression.internal.Inflation;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;

/** Inflates a body piece by piece. Unlike a zlib decoder, it reports one that ends too early. */
final class BodyInflater extends ChannelInboundHandlerAdapter {
  private final Inflation inflation;
  private final byte[] piece;

  BodyInflater(Inflation inflation, int pieceSize) {
    this.inflation = inflation;
    this.piece = new byte[pieceSize];
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    try {
      ByteBuffer in = bytes.nioBuffer();
      for (int count; ctx.channel().isOpen() && (count = inflation.inflate(in, piece)) > 0; )
        ctx.fireChannelRead(Unpooled.copiedBuffer(piece, 0, count));
    } catch (DataFormatException cause) {
      ctx.fireExceptionCaught(corrupt(cause));
    } finally {
      bytes.release();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext ctx) {
    if (!inflation.isComplete())
      ctx.fireExceptionCaught(corrupt(new DataFormatException("it ends too early")));
    ctx.fireChannelInactive();
  }

  private static DecompressionException corrupt(DataFormatException cause) {
    return new DecompressionException(
        "The compressed body is corrupt: " + cause.getMessage(), cause);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) {
    inflation.close();
  }
}
