package io.eddy.handler.codec.compression;

/** What surrounds a deflate stream. */
public enum ZlibWrapper {
  /** RFC 1950. */
  ZLIB,
  /** RFC 1952. */
  GZIP,
  /** Nothing: RFC 1951 alone. */
  NONE,
  /** Either, told apart by the first byte. Only for decoding. */
  ZLIB_OR_NONE
}
