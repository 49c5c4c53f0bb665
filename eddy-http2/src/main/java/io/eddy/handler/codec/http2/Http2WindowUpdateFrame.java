package io.eddy.handler.codec.http2;

/**
 * Written with a stream, it says that this many of the stream's bytes have been consumed, which a
 * stream's channel does by itself. Written without one, it enlarges the connection's window.
 */
public interface Http2WindowUpdateFrame extends Http2StreamFrame {
  int windowSizeIncrement();
}
