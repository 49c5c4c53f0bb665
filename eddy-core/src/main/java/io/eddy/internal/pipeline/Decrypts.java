package io.eddy.internal.pipeline;

import io.eddy.channel.ChannelHandlerContext;

/** Marks a TLS handler, so that the pipeline can guard its handshake. */
public interface Decrypts {
  /** Marks a message that only ends the one before it, and so may follow a STARTTLS command. */
  interface Harmless {}

  /** Whether this may have passed decrypted bytes on. Any thread may call it. */
  boolean hasDecrypted();

  /** Whether this only waits for the hello, and then makes way for another TLS handler. */
  default boolean handsOver() {
    return false;
  }

  /** Fails the handshake, as early input has been dropped. It runs on the handler's executor. */
  void refuseEarlyInput(ChannelHandlerContext ctx);

  /** Asks for input again, if the handshake waits for some. It runs on the handler's executor. */
  void keepHandshakeReading(ChannelHandlerContext ctx);
}
