import org.jspecify.annotations.NullMarked;

/** Eddy's handlers: codecs, timeouts, logging, flow control and streaming. */
@NullMarked
module io.eddy.handlers {
  requires static org.jspecify;
  requires transitive io.eddy.core;

  exports io.eddy.handler.codec;
  exports io.eddy.handler.codec.base64;
  exports io.eddy.handler.codec.bytes;
  exports io.eddy.handler.codec.compression;
  exports io.eddy.handler.codec.protobuf;
  exports io.eddy.handler.codec.string;
  exports io.eddy.handler.flow;
  exports io.eddy.handler.flush;
  exports io.eddy.handler.ipfilter;
  exports io.eddy.handler.logging;
  exports io.eddy.handler.ssl;
  exports io.eddy.handler.ssl.util;
  exports io.eddy.handler.stream;
  exports io.eddy.handler.timeout;
  exports io.eddy.handler.traffic;
  exports io.eddy.handler.codec.compression.internal to
      io.eddy.http;
  exports io.eddy.handler.ssl.internal to
      io.eddy.openssl;

  uses io.eddy.handler.ssl.internal.OpenSslProvider;
}
