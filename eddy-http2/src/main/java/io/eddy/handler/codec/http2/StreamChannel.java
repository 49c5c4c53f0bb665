package io.eddy.handler.codec.http2;

import static io.eddy.handler.codec.http2.Http2Error.CANCEL;
import static io.eddy.handler.codec.http2.Http2Error.INTERNAL_ERROR;
import static io.eddy.handler.codec.http2.Http2Error.NO_ERROR;

import io.eddy.buffer.ByteBufHolder;
import io.eddy.channel.ChannelPromise;
import io.eddy.handler.codec.http2.internal.FieldNames;
import io.eddy.internal.flow.Charge;
import io.eddy.internal.flow.NestedChannel;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.ClosedException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Joins one stream to the flow layer: frames go to the codec, and reads reopen the window. */
final class StreamChannel extends NestedChannel implements Http2StreamChannel {
  /** A frame that waits is copied if it is this short, or it would keep a whole read in memory. */
  private static final int COPY_LIMIT = 8 << 10;

  /** The objects of a frame and of its buffer or headers. */
  private static final int FRAME_OVERHEAD = 256;

  private final StreamChannels siblings;
  private final CodecStream stream;

  /** Received bytes for which the window has not been reopened. */
  private int unconsumed;

  private boolean inputEnded;

  /** What to reset the stream with, if it is closed because something has failed. */
  private @Nullable Http2Error failure;

  // Its StreamChannels owns these.
  @Nullable StreamChannel previous;
  @Nullable StreamChannel next;
  boolean owesReadComplete;

  StreamChannel(StreamChannels siblings, CodecStream stream) {
    super(siblings.ctx.channel());
    this.siblings = siblings;
    this.stream = stream;
    stream.channel = this;
    if (stream.stream != null) stream.stream.hasChannel = true;
  }

  @Override
  public Http2FrameStream stream() {
    return stream;
  }

  // Reading

  void frameRead(Http2StreamFrame frame) {
    if (!isOpen()) { // Its last writes may still be on their way, so the stream is open.
      if (frame instanceof Http2DataFrame data)
        siblings.consume(stream.id, data.initialFlowControlledBytes());
      ReferenceCountUtil.release(frame);
      return;
    }
    if (frame instanceof Http2HeadersFrame headers) {
      inputEnded = headers.isEndStream();
    } else if (frame instanceof Http2DataFrame data) {
      inputEnded = data.isEndStream();
      unconsumed += data.initialFlowControlledBytes();
    }
    if (!wantsInput()
        && frame instanceof ByteBufHolder slice
        && slice.content().readableBytes() < COPY_LIMIT) {
      frame = ((Http2StreamFrame) slice.copy()).stream(stream);
      slice.release();
    }
    receive(frame);
  }

  @Override
  protected long inputBytes(Object message) {
    Http2Headers headers =
        switch (message) {
          case Http2HeadersFrame frame -> frame.headers();
          case Http2PushPromiseFrame frame -> frame.http2Headers();
          default -> EmptyHttp2Headers.INSTANCE;
        };
    long bytes = FRAME_OVERHEAD + (long) Charge.lengthOf(message);
    for (var field : headers) bytes += 2 * FieldNames.sizeOf(field.getKey(), field.getValue());
    return bytes;
  }

  @Override
  protected boolean isInputComplete() {
    return inputEnded;
  }

  void endRead() {
    readComplete();
  }

  /** The event must not overtake frames that the program is ready for. */
  void eventRead(Object event) {
    catchUp();
    pipeline().fireUserEventTriggered(event);
  }

  void errorRead(Http2Error error, Throwable cause) {
    failure = error;
    catchUp();
    pipeline().fireExceptionCaught(cause);
  }

  @Override
  protected void inputTaken(Object message) {
    if (message instanceof Http2DataFrame data) consume(data.initialFlowControlledBytes());
  }

  @Override
  protected void inputWanted() {
    consume(unconsumed);
  }

  private void consume(int bytes) {
    int count = Math.min(bytes, unconsumed);
    unconsumed -= count;
    if (count > 0) siblings.consume(stream.id, count);
  }

  // Writing

  @Override
  protected boolean writeAtOnce(Object message, ChannelPromise promise) {
    if (message instanceof Http2DataFrame || message instanceof Http2HeadersFrame) return false;
    if (!(message instanceof Http2StreamFrame frame)
        || isForAnotherStream(frame)
        || frame instanceof Http2WindowUpdateFrame) return false;
    // A reset cuts short what waits for a window, but not what merely waits its turn.
    if (frame instanceof Http2ResetFrame) forwardAll();
    promise.setUncancellable();
    siblings
        .ctx
        .write(frame.stream(stream), Writes.unobserved(siblings.ctx))
        .addListener(written -> {
          Throwable cause = written.cause();
          if (cause != null) promise.tryFailure(cause);
          else promise.trySuccess();
        });
    if (frame instanceof Http2ResetFrame && stream.stream == null) streamEnded();
    return true;
  }

  private boolean isForAnotherStream(Http2StreamFrame frame) {
    return frame.stream() != null && frame.stream() != stream;
  }

  @Override
  protected void checkWrite(Object message) {
    if (!(message instanceof Http2StreamFrame frame))
      throw new IllegalArgumentException(
          "A stream takes an Http2StreamFrame, not a " + message.getClass().getName());
    if (frame instanceof Http2WindowUpdateFrame)
      throw new UnsupportedOperationException(
          "A stream's channel reopens its window as it is read");
    if (isForAnotherStream(frame))
      throw new IllegalArgumentException(
          "The frame is of stream " + frame.stream() + ", not " + stream + ". Write a new one.");
    if (frame instanceof Http2DataFrame && !stream.hasId())
      throw new IllegalArgumentException("A stream's first frame must be its headers");
  }

  @Override
  protected void forward(Object message, int length, boolean isLast, ChannelPromise promise) {
    Http2StreamFrame frame =
        isLast
            ? (Http2StreamFrame) message
            : new DefaultHttp2DataFrame(
                ((Http2DataFrame) message).content().readRetainedSlice(length));
    siblings.write(frame.stream(stream), promise);
  }

  @Override
  protected Throwable forwardFailed(Throwable cause) {
    boolean wasClosed = stream.state() == Http2Stream.State.CLOSED;
    // Before the write fails, since one that a reset has cut short needs no warning.
    if (stream.stream == null || wasClosed) streamEnded();
    // Later frames must not follow a gap. A stream that has been ended has none.
    else if (!stream.stream.endWritten) reset(INTERNAL_ERROR);
    if (!wasClosed || cause instanceof IOException) return cause;
    return new ClosedException(this, "was closed before this was sent").initCause(cause);
  }

  @Override
  protected void flushParent() {
    siblings.flush();
  }

  void watchForStall() {
    checkProgress();
  }

  void forwardAllWrites() {
    forwardAll();
  }

  // Ending

  /**
   * A request that is closed will never be answered, and must not keep its place among the streams.
   */
  @Override
  protected boolean closeCancels() {
    return !siblings.isServer();
  }

  void onStreamClosed() {
    streamEnded();
  }

  @Override
  protected void endStream() {
    siblings.remove(this);
    if (!stream.hasId() || stream.state() == Http2Stream.State.CLOSED) return;
    // A server that has answered in full only wants no more of the request: RFC 9113 section 8.1.
    boolean hasAnswered =
        siblings.isServer() && stream.state() == Http2Stream.State.HALF_CLOSED_LOCAL;
    reset(failure != null ? failure : hasAnswered ? NO_ERROR : CANCEL);
  }

  private void reset(Http2Error code) {
    if (!parent().isActive()) return;
    siblings.ctx.write(
        new DefaultHttp2ResetFrame(code).stream(stream), Writes.unobserved(siblings.ctx));
    siblings.flush();
  }
}
