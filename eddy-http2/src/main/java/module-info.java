import org.jspecify.annotations.NullMarked;

/** HTTP/2, for servers and clients. */
@NullMarked
module io.eddy.http2 {
  requires static transitive org.jspecify;
  requires transitive io.eddy.http;

  exports io.eddy.handler.codec.http2;
  exports io.eddy.util.collection;
}
