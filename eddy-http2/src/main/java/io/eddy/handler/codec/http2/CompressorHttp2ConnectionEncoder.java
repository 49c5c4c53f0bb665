package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFuture;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.compression.CompressionOptions;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.internal.BodyEncoder;
import io.eddy.handler.codec.http.internal.ContentCodings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Compresses the data of each stream whose headers name a {@code content-encoding} that it has. It
 * runs on the connection's executor, and releases the data that it is given.
 */
public class CompressorHttp2ConnectionEncoder extends DecoratingHttp2ConnectionEncoder {
  public static final int DEFAULT_COMPRESSION_LEVEL = 6;
  public static final int DEFAULT_WINDOW_BITS = 15;
  public static final int DEFAULT_MEM_LEVEL = 8;

  private final ContentCodings codings;

  /** By id and not as a property, since a buffering encoder creates its streams later. */
  private final Map<Integer, BodyEncoder> bodies = new HashMap<>();

  public CompressorHttp2ConnectionEncoder(Http2ConnectionEncoder delegate) {
    this(delegate, new CompressionOptions[0]);
  }

  public CompressorHttp2ConnectionEncoder(
      Http2ConnectionEncoder delegate, int compressionLevel, int windowBits, int memLevel) {
    this(delegate, ContentCodings.zlib(compressionLevel, windowBits, memLevel));
  }

  /** With no options it has every coding that is available. */
  @SuppressWarnings("this-escape") // No stream closes before the connection is in use.
  public CompressorHttp2ConnectionEncoder(
      Http2ConnectionEncoder delegate, CompressionOptions... options) {
    super(delegate);
    codings = ContentCodings.of(options);
    delegate
        .connection()
        .addListener(
            new Http2ConnectionAdapter() {
              @Override
              public void onStreamRemoved(Http2Stream stream) {
                end(stream.id());
              }
            });
  }

  /** A channel whose outbound handlers apply the coding, or null to leave the data alone. */
  protected @Nullable EmbeddedChannel newContentCompressor(
      ChannelHandlerContext ctx, CharSequence contentEncoding) throws Http2Exception {
    return codings.newEncoder(contentEncoding);
  }

  /** What {@code content-encoding} says of compressed data. Default: what it said. */
  protected CharSequence getTargetContentEncoding(CharSequence contentEncoding)
      throws Http2Exception {
    return contentEncoding;
  }

  @Override
  public ChannelFuture writeHeaders(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int padding,
      boolean endOfStream,
      ChannelPromise promise) {
    return writeHead(
        ctx,
        streamId,
        headers,
        endOfStream,
        promise,
        written -> super.writeHeaders(ctx, streamId, headers, padding, endOfStream, written));
  }

  @Override
  public ChannelFuture writeHeaders(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int streamDependency,
      short weight,
      boolean exclusive,
      int padding,
      boolean endOfStream,
      ChannelPromise promise) {
    return writeHead(
        ctx,
        streamId,
        headers,
        endOfStream,
        promise,
        written ->
            super.writeHeaders(
                ctx,
                streamId,
                headers,
                streamDependency,
                weight,
                exclusive,
                padding,
                endOfStream,
                written));
  }

  private ChannelFuture writeHead(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      boolean endOfStream,
      ChannelPromise promise,
      Function<ChannelPromise, ChannelFuture> write) {
    try {
      if (endOfStream) endBeforeTrailers(ctx, streamId);
      if (endOfStream || !begin(ctx, streamId, headers)) return write.apply(promise);
    } catch (Http2Exception | RuntimeException failure) {
      end(streamId);
      return Writes.refuse(null, promise, failure);
    }
    // The stream may never come to exist, and then nothing else would free its compressor.
    return write
        .apply(promise.unvoid())
        .addListener(written -> {
          if (!written.isSuccess()) end(streamId);
        });
  }

  private boolean begin(ChannelHandlerContext ctx, int streamId, Http2Headers headers)
      throws Http2Exception {
    if (bodies.containsKey(streamId)) return false;
    CharSequence coding = headers.get(HttpHeaderNames.CONTENT_ENCODING);
    if (coding == null) coding = HttpHeaderValues.IDENTITY;
    EmbeddedChannel compressor = newContentCompressor(ctx, coding);
    if (compressor == null) return false;
    bodies.put(streamId, new BodyEncoder(compressor));
    CharSequence target = getTargetContentEncoding(coding);
    if (HttpHeaderValues.IDENTITY.contentEqualsIgnoreCase(target))
      headers.remove(HttpHeaderNames.CONTENT_ENCODING);
    else headers.set(HttpHeaderNames.CONTENT_ENCODING, target);
    headers.remove(HttpHeaderNames.CONTENT_LENGTH);
    return true;
  }

  /** If this write fails the stream is reset, and the trailers' own write reports that. */
  private void endBeforeTrailers(ChannelHandlerContext ctx, int streamId) {
    BodyEncoder body = bodies.get(streamId);
    if (body == null) return;
    ByteBuf ending = body.encode(Unpooled.EMPTY_BUFFER, true);
    end(streamId);
    super.writeData(ctx, streamId, ending, 0, false, Writes.unobserved(ctx));
  }

  @Override
  public ChannelFuture writeData(
      ChannelHandlerContext ctx,
      int streamId,
      ByteBuf data,
      int padding,
      boolean endOfStream,
      ChannelPromise promise) {
    BodyEncoder body = bodies.get(streamId);
    if (body == null) return super.writeData(ctx, streamId, data, padding, endOfStream, promise);
    ByteBuf compressed;
    try {
      compressed = body.encode(data, endOfStream);
    } catch (RuntimeException failure) {
      // Later data would leave a gap in the body.
      writeRstStream(ctx, streamId, Http2Error.INTERNAL_ERROR.code(), Writes.unobserved(ctx));
      return Writes.refuse(data, promise, failure);
    }
    data.release();
    if (endOfStream) end(streamId);
    return super.writeData(ctx, streamId, compressed, padding, endOfStream, promise);
  }

  private void end(int streamId) {
    BodyEncoder body = bodies.remove(streamId);
    if (body != null) body.abandon();
  }

  @Override
  public void close() {
    List.copyOf(bodies.keySet()).forEach(this::end);
    super.close();
  }
}
