package io.eddy.handler.codec.http.multipart;

import java.io.IOException;
import java.nio.charset.Charset;

/**
 * Reads a form's body in pieces. A piece is a string with one character for each byte, which gives
 * the parsers the JDK's fast searches.
 */
interface FormParser {
  /** Gets the fields, one at a time. */
  interface Sink {
    void beginField(String name, Charset charset, long announcedLength);

    void beginFile(
        String name,
        String filename,
        String type,
        String encoding,
        Charset charset,
        long announcedLength);

    void content(byte[] bytes, boolean last) throws IOException;
  }

  /** Throws {@link IllegalArgumentException} if the body is malformed. */
  void parse(String piece, boolean last) throws IOException;

  /** The length of the unfinished name or head that it holds. */
  int buffered();
}
