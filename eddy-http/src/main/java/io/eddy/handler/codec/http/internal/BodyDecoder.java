package io.eddy.handler.codec.http.internal;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.embedded.EmbeddedChannel;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a body through decoding channels, outermost first, and passes each piece on before the next
 * is made. After the first failure it does nothing. One thread at a time may use it.
 */
public final class BodyDecoder {
  /** Takes over each decoded piece. */
  public interface Sink {
    void accept(ByteBuf piece) throws Exception;
  }

  private final List<EmbeddedChannel> layers;
  private final long maxBytes;
  private final Supplier<Exception> tooLong;
  private final Sink sink;

  /** Summed over the layers, since an inner one may swallow any amount. */
  private long decodedBytes;

  private boolean abandoned;
  private @Nullable Throwable failure;

  public BodyDecoder(
      List<EmbeddedChannel> layers, long maxBytes, Supplier<Exception> tooLong, Sink sink) {
    this.layers = layers;
    this.maxBytes = maxBytes;
    this.tooLong = tooLong;
    this.sink = sink;
    for (int i = 0; i < layers.size(); i++) layers.get(i).pipeline().addLast(new Outlet(i + 1));
  }

  /** Returns why the body is bad, or null. The piece stays the caller's. */
  public @Nullable Throwable decode(ByteBuf piece, boolean last) {
    if (!abandoned && piece.isReadable()) feed(0, piece.retainedDuplicate());
    if (last) layers.forEach(EmbeddedChannel::close);
    return failure;
  }

  private void feed(int layer, ByteBuf piece) {
    layers.get(layer).pipeline().fireChannelRead(piece).fireChannelReadComplete();
  }

  /** Frees the decoders. The sink may call it, and gets nothing more. */
  public void abandon() {
    if (abandoned) return;
    abandoned = true;
    layers.forEach(EmbeddedChannel::close);
  }

  private final class Outlet extends ChannelInboundHandlerAdapter {
    private final int next;

    Outlet(int next) {
      this.next = next;
    }

    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
      ByteBuf piece = (ByteBuf) message;
      decodedBytes += piece.readableBytes();
      if (decodedBytes > maxBytes) exceptionCaught(ctx, tooLong.get());
      if (abandoned || !piece.isReadable()) piece.release();
      else if (next < layers.size()) feed(next, piece);
      else sink.accept(piece);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      if (!abandoned) failure = cause;
      abandon();
    }
  }
}
