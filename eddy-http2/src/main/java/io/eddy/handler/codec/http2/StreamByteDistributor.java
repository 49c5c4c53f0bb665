package io.eddy.handler.codec.http2;

/** Decides which streams get the connection's window. */
public interface StreamByteDistributor {
  /** What one stream has to send. */
  interface StreamState {
    Http2Stream stream();

    long pendingBytes();

    boolean hasFrame();

    int windowSize();
  }

  /** Sends a stream's share. */
  interface Writer {
    /** Writes up to {@code count} of the stream's queued bytes. */
    void write(Http2Stream stream, int count);
  }

  /** The stream's queue or its window has changed. */
  void updateStreamableBytes(StreamState state);

  /** Notes a priority that the peer has sent. Eddy's own distributor ignores it. */
  void updateDependencyTree(int childStreamId, int parentStreamId, short weight, boolean exclusive);

  /** Shares out up to this many bytes. Returns whether any stream could send more. */
  boolean distribute(int maxBytes, Writer writer) throws Http2Exception;
}
