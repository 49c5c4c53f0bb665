package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.Unpooled;
import io.eddy.handler.stream.ChunkedInput;
import io.eddy.util.ReferenceCountUtil;
import org.jspecify.annotations.Nullable;

/**
 * Sends a {@link ChunkedInput} as a stream's body, through a {@code ChunkedWriteHandler} in the
 * stream's pipeline. Its last frame ends the stream.
 */
public final class Http2DataChunkedInput implements ChunkedInput<Http2DataFrame> {
  private final ChunkedInput<ByteBuf> input;
  private final Http2FrameStream stream;
  private boolean ended;

  public Http2DataChunkedInput(ChunkedInput<ByteBuf> input, Http2FrameStream stream) {
    this.input = requireNonNull(input, "input");
    this.stream = requireNonNull(stream, "stream");
  }

  @Override
  public @Nullable Http2DataFrame readChunk(ByteBufAllocator allocator) throws Exception {
    if (ended) return null;
    ByteBuf chunk = input.isEndOfInput() ? null : input.readChunk(allocator);
    try {
      ended = input.isEndOfInput();
    } catch (Exception failure) {
      ReferenceCountUtil.release(chunk);
      throw failure;
    }
    if (chunk == null && !ended) return null;
    return new DefaultHttp2DataFrame(requireNonNullElse(chunk, Unpooled.EMPTY_BUFFER), ended)
        .stream(stream);
  }

  @Override
  public boolean isEndOfInput() {
    return ended;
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
    input.close();
  }
}
