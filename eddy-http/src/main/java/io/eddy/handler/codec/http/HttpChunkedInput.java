package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.handler.stream.ChunkedInput;
import io.eddy.handler.stream.ChunkedWriteHandler;
import io.eddy.util.ReferenceCountUtil;
import org.jspecify.annotations.Nullable;

/**
 * A body for a {@link ChunkedWriteHandler}: the input's chunks, and then a last content. One thread
 * at a time may use it, and the caller owns each chunk. Closing it closes the input, and releases a
 * last content that was not read.
 */
public class HttpChunkedInput implements ChunkedInput<HttpContent> {
  private final ChunkedInput<ByteBuf> input;

  /** Null once it has been handed on. */
  private @Nullable LastHttpContent last;

  public HttpChunkedInput(ChunkedInput<ByteBuf> input) {
    this(input, LastHttpContent.EMPTY_LAST_CONTENT);
  }

  public HttpChunkedInput(ChunkedInput<ByteBuf> input, LastHttpContent last) {
    this.input = requireNonNull(input, "input");
    this.last = requireNonNull(last, "last");
  }

  @Override
  public boolean isEndOfInput() throws Exception {
    return last == null;
  }

  @Override
  public @Nullable HttpContent readChunk(ChannelHandlerContext ctx) throws Exception {
    return readChunk(ctx.alloc());
  }

  @Override
  public @Nullable HttpContent readChunk(ByteBufAllocator allocator) throws Exception {
    ByteBuf chunk = input.isEndOfInput() ? null : input.readChunk(allocator);
    if (chunk != null) return new DefaultHttpContent(chunk);
    return input.isEndOfInput() ? takeLast() : null;
  }

  private @Nullable LastHttpContent takeLast() {
    LastHttpContent taken = last;
    last = null;
    return taken;
  }

  @Override
  public long length() {
    return input.length();
  }

  @Override
  public long progress() {
    return input.progress();
  }

  @Override
  public void close() throws Exception {
    ReferenceCountUtil.release(takeLast());
    input.close();
  }
}
