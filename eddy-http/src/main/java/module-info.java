import org.jspecify.annotations.NullMarked;

/** HTTP/1.1 and WebSocket, for servers and clients. */
@NullMarked
module io.eddy.http {
  requires static transitive org.jspecify;
  requires transitive io.eddy.handlers;

  exports io.eddy.handler.codec.http;
  exports io.eddy.handler.codec.http.cookie;
  exports io.eddy.handler.codec.http.cors;
  exports io.eddy.handler.codec.http.multipart;
  exports io.eddy.handler.codec.http.websocketx;
  exports io.eddy.handler.codec.http.websocketx.extensions;
  exports io.eddy.handler.codec.http.websocketx.extensions.compression;
  exports io.eddy.handler.codec.http.internal to
      io.eddy.http2;
}
