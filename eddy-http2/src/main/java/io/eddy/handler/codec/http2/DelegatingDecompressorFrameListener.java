package io.eddy.handler.codec.http2;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.internal.BodyDecoder;
import io.eddy.handler.codec.http.internal.ContentCodings;
import io.eddy.util.internal.Checks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Inflates the data of streams that have a {@code content-encoding}, and gives it to a listener in
 * pieces. The listener consumes the inflated bytes, by its return value or through the connection's
 * flow controller, and the peer is held back meanwhile. A corrupt or oversized body resets its
 * stream. It runs on the connection's executor, and each piece is only lent.
 */
public class DelegatingDecompressorFrameListener extends Http2FrameListenerDecorator {
  private final Http2Connection connection;
  private final Http2Connection.PropertyKey key;
  private final boolean strict;
  private final int maxAllocation;
  private final long maxInflatedBytes;
  private @Nullable InflatedWindows windows;

  public DelegatingDecompressorFrameListener(
      Http2Connection connection, Http2FrameListener listener) {
    this(connection, listener, 0);
  }

  public DelegatingDecompressorFrameListener(
      Http2Connection connection, Http2FrameListener listener, int maxAllocation) {
    this(connection, listener, true, maxAllocation);
  }

  public DelegatingDecompressorFrameListener(
      Http2Connection connection, Http2FrameListener listener, boolean strict) {
    this(connection, listener, strict, 0);
  }

  public DelegatingDecompressorFrameListener(
      Http2Connection connection, Http2FrameListener listener, boolean strict, int maxAllocation) {
    this(connection, listener, strict, maxAllocation, ContentCodings.MAX_INFLATED_BYTES);
  }

  /**
   * Sets every limit.
   *
   * @param strict whether "deflate" must have its zlib wrapper. Default: true
   * @param maxAllocation a ceiling on each piece, or 0; none exceeds 16 KiB anyway
   * @param maxInflatedBytes the most that one body may inflate to. Default: 1 GiB
   */
  @SuppressWarnings("this-escape") // No stream closes before the connection is in use.
  public DelegatingDecompressorFrameListener(
      Http2Connection connection,
      Http2FrameListener listener,
      boolean strict,
      int maxAllocation,
      long maxInflatedBytes) {
    super(listener);
    this.connection = connection;
    this.strict = strict;
    this.maxAllocation = Checks.notNegative(maxAllocation, "maxAllocation");
    this.maxInflatedBytes = Checks.positive(maxInflatedBytes, "maxInflatedBytes");
    key = connection.newKey();
    connection.addListener(
        new Http2ConnectionAdapter() {
          @Override
          public void onStreamRemoved(Http2Stream stream) {
            Body body = stream.getProperty(key);
            if (body != null) body.decoder.abandon();
          }
        });
  }

  /** A channel whose inbound handlers undo the coding, or null to leave the data alone. */
  protected @Nullable EmbeddedChannel newContentDecompressor(
      ChannelHandlerContext ctx, CharSequence contentEncoding) throws Http2Exception {
    return ContentCodings.newDecoder(
        contentEncoding, strict, !connection.isServer(), maxAllocation);
  }

  /** What {@code content-encoding} says once the coding is undone. Default: "identity". */
  protected CharSequence getTargetContentEncoding(CharSequence contentEncoding)
      throws Http2Exception {
    return HttpHeaderValues.IDENTITY;
  }

  @Override
  public void onHeadersRead(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int padding,
      boolean endOfStream)
      throws Http2Exception {
    if (takeHeaders(ctx, streamId, headers, endOfStream))
      listener.onHeadersRead(ctx, streamId, headers, padding, endOfStream);
  }

  @Override
  public void onHeadersRead(
      ChannelHandlerContext ctx,
      int streamId,
      Http2Headers headers,
      int streamDependency,
      short weight,
      boolean exclusive,
      int padding,
      boolean endOfStream)
      throws Http2Exception {
    if (takeHeaders(ctx, streamId, headers, endOfStream))
      listener.onHeadersRead(
          ctx, streamId, headers, streamDependency, weight, exclusive, padding, endOfStream);
  }

  /** Returns false if the listener has reset the stream over the last of its data. */
  private boolean takeHeaders(
      ChannelHandlerContext ctx, int streamId, Http2Headers headers, boolean endOfStream)
      throws Http2Exception {
    Http2Stream stream = connection.stream(streamId);
    if (stream == null) return true;
    Body body = stream.getProperty(key);
    if (body == null) {
      // A range of a compressed body cannot be inflated by itself.
      if (!endOfStream && !headers.contains(HttpHeaderNames.CONTENT_RANGE))
        begin(ctx, stream, headers);
      return true;
    }
    if (endOfStream) body.windows.consumeBytes(stream, body.decode(Unpooled.EMPTY_BUFFER, 0, true));
    return !body.isClosed();
  }

  private void begin(ChannelHandlerContext ctx, Http2Stream stream, Http2Headers headers)
      throws Http2Exception {
    List<CharSequence> fields = headers.getAll(HttpHeaderNames.CONTENT_ENCODING);
    CharSequence coding = fields.isEmpty() ? HttpHeaderValues.IDENTITY : String.join(", ", fields);
    EmbeddedChannel decompressor = newContentDecompressor(ctx, coding);
    if (decompressor == null) return;
    if (windows == null) windows = InflatedWindows.install(connection);
    stream.setProperty(key, new Body(ctx, stream, windows, decompressor));
    CharSequence target = getTargetContentEncoding(coding);
    if (HttpHeaderValues.IDENTITY.contentEqualsIgnoreCase(target))
      headers.remove(HttpHeaderNames.CONTENT_ENCODING);
    else headers.set(HttpHeaderNames.CONTENT_ENCODING, target);
    headers.remove(HttpHeaderNames.CONTENT_LENGTH);
  }

  @Override
  public int onDataRead(
      ChannelHandlerContext ctx, int streamId, ByteBuf data, int padding, boolean endOfStream)
      throws Http2Exception {
    Http2Stream stream = connection.stream(streamId);
    Body body = stream == null ? null : stream.getProperty(key);
    if (body == null) return listener.onDataRead(ctx, streamId, data, padding, endOfStream);
    int consumed = body.decode(data, padding, endOfStream);
    if (endOfStream && !body.isClosed())
      consumed += listener.onDataRead(ctx, streamId, Unpooled.EMPTY_BUFFER, 0, true);
    return consumed;
  }

  private final class Body {
    private final ChannelHandlerContext ctx;
    private final Http2Stream stream;
    final InflatedWindows windows;
    final BodyDecoder decoder;

    /** What the listener has returned for the pieces of the current frame. */
    private int consumed;

    private boolean listenerFailed;

    Body(
        ChannelHandlerContext ctx,
        Http2Stream stream,
        InflatedWindows windows,
        EmbeddedChannel decompressor) {
      this.ctx = ctx;
      this.stream = stream;
      this.windows = windows;
      decoder =
          new BodyDecoder(List.of(decompressor), maxInflatedBytes, this::tooLong, this::passOn);
    }

    boolean isClosed() {
      return stream.state() == Http2Stream.State.CLOSED;
    }

    int decode(ByteBuf data, int padding, boolean last) throws Http2Exception {
      consumed = 0;
      windows.add(stream, data.readableBytes() + padding, 0);
      Throwable cause = decoder.decode(data, last);
      if (cause == null) return consumed;
      if (cause instanceof Http2Exception known) throw known;
      if (cause instanceof Error error) throw error;
      if (listenerFailed && cause instanceof RuntimeException own) throw own;
      throw Http2Exception.streamError(
          stream.id(),
          Http2Error.INTERNAL_ERROR,
          cause,
          "Stream %d cannot be decoded: %s",
          stream.id(),
          String.valueOf(cause.getMessage()));
    }

    private void passOn(ByteBuf piece) throws Http2Exception {
      windows.add(stream, 0, piece.readableBytes());
      listenerFailed = true;
      try {
        consumed += listener.onDataRead(ctx, stream.id(), piece, 0, false);
        listenerFailed = false;
      } finally {
        piece.release();
      }
      if (isClosed()) decoder.abandon();
    }

    private Exception tooLong() {
      return Http2Exception.streamError(
          stream.id(),
          Http2Error.ENHANCE_YOUR_CALM,
          "The inflated body exceeds %d bytes",
          maxInflatedBytes);
    }
  }
}
