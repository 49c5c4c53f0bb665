package io.eddy.handler.codec.http2;

/** A PING, or its acknowledgement, which by default is sent without the program's help. */
public interface Http2PingFrame extends Http2Frame {
  boolean ack();

  long content();
}
