package io.eddy.handler.codec.http;

import io.eddy.util.AsciiString;

/** Common header values and parts of them. Immutable. */
public final class HttpHeaderValues {
  public static final AsciiString APPLICATION_JSON = AsciiString.cached("application/json");
  public static final AsciiString APPLICATION_MANIFEST_JSON =
      AsciiString.cached("application/manifest+json");
  public static final AsciiString APPLICATION_OCTET_STREAM =
      AsciiString.cached("application/octet-stream");
  public static final AsciiString APPLICATION_OGG = AsciiString.cached("application/ogg");
  public static final AsciiString APPLICATION_PDF = AsciiString.cached("application/pdf");
  public static final AsciiString APPLICATION_RTF = AsciiString.cached("application/rtf");
  public static final AsciiString APPLICATION_WASM = AsciiString.cached("application/wasm");
  public static final AsciiString APPLICATION_X_WWW_FORM_URLENCODED =
      AsciiString.cached("application/x-www-form-urlencoded");
  public static final AsciiString APPLICATION_XHTML = AsciiString.cached("application/xhtml+xml");
  public static final AsciiString APPLICATION_XML = AsciiString.cached("application/xml");
  public static final AsciiString APPLICATION_ZSTD = AsciiString.cached("application/zstd");
  public static final AsciiString ATTACHMENT = AsciiString.cached("attachment");
  public static final AsciiString AUDIO_AAC = AsciiString.cached("audio/aac");
  public static final AsciiString AUDIO_MIDI = AsciiString.cached("audio/midi");
  public static final AsciiString AUDIO_X_MIDI = AsciiString.cached("audio/x-midi");
  public static final AsciiString AUDIO_MPEG = AsciiString.cached("audio/mpeg");
  public static final AsciiString AUDIO_OGG = AsciiString.cached("audio/ogg");
  public static final AsciiString AUDIO_WAV = AsciiString.cached("audio/wav");
  public static final AsciiString AUDIO_WEBM = AsciiString.cached("audio/webm");
  public static final AsciiString BASE64 = AsciiString.cached("base64");
  public static final AsciiString BINARY = AsciiString.cached("binary");
  public static final AsciiString BOUNDARY = AsciiString.cached("boundary");
  public static final AsciiString BYTES = AsciiString.cached("bytes");
  public static final AsciiString CHARSET = AsciiString.cached("charset");
  public static final AsciiString CHUNKED = AsciiString.cached("chunked");
  public static final AsciiString CLOSE = AsciiString.cached("close");
  public static final AsciiString COMPRESS = AsciiString.cached("compress");
  public static final AsciiString CONTINUE = AsciiString.cached("100-continue");
  public static final AsciiString DEFLATE = AsciiString.cached("deflate");
  public static final AsciiString X_DEFLATE = AsciiString.cached("x-deflate");
  public static final AsciiString FILE = AsciiString.cached("file");
  public static final AsciiString FILENAME = AsciiString.cached("filename");
  public static final AsciiString FONT_OTF = AsciiString.cached("font/otf");
  public static final AsciiString FONT_TTF = AsciiString.cached("font/ttf");
  public static final AsciiString FONT_WOFF = AsciiString.cached("font/woff");
  public static final AsciiString FONT_WOFF2 = AsciiString.cached("font/woff2");
  public static final AsciiString FORM_DATA = AsciiString.cached("form-data");
  public static final AsciiString GZIP = AsciiString.cached("gzip");
  public static final AsciiString BR = AsciiString.cached("br");
  public static final AsciiString SNAPPY = AsciiString.cached("snappy");
  public static final AsciiString ZSTD = AsciiString.cached("zstd");
  public static final AsciiString GZIP_DEFLATE = AsciiString.cached("gzip,deflate");
  public static final AsciiString X_GZIP = AsciiString.cached("x-gzip");
  public static final AsciiString IDENTITY = AsciiString.cached("identity");
  public static final AsciiString IMAGE_AVIF = AsciiString.cached("image/avif");
  public static final AsciiString IMAGE_BMP = AsciiString.cached("image/bmp");
  public static final AsciiString IMAGE_JPEG = AsciiString.cached("image/jpeg");
  public static final AsciiString IMAGE_PNG = AsciiString.cached("image/png");
  public static final AsciiString IMAGE_SVG_XML = AsciiString.cached("image/svg+xml");
  public static final AsciiString IMAGE_TIFF = AsciiString.cached("image/tiff");
  public static final AsciiString IMAGE_WEBP = AsciiString.cached("image/webp");
  public static final AsciiString KEEP_ALIVE = AsciiString.cached("keep-alive");
  public static final AsciiString MAX_AGE = AsciiString.cached("max-age");
  public static final AsciiString MAX_STALE = AsciiString.cached("max-stale");
  public static final AsciiString MIN_FRESH = AsciiString.cached("min-fresh");
  public static final AsciiString MULTIPART_FORM_DATA = AsciiString.cached("multipart/form-data");
  public static final AsciiString MULTIPART_MIXED = AsciiString.cached("multipart/mixed");
  public static final AsciiString MUST_REVALIDATE = AsciiString.cached("must-revalidate");
  public static final AsciiString NAME = AsciiString.cached("name");
  public static final AsciiString NO_CACHE = AsciiString.cached("no-cache");
  public static final AsciiString NO_STORE = AsciiString.cached("no-store");
  public static final AsciiString NO_TRANSFORM = AsciiString.cached("no-transform");
  public static final AsciiString NONE = AsciiString.cached("none");
  public static final AsciiString ZERO = AsciiString.cached("0");
  public static final AsciiString ONLY_IF_CACHED = AsciiString.cached("only-if-cached");
  public static final AsciiString PRIVATE = AsciiString.cached("private");
  public static final AsciiString PROXY_REVALIDATE = AsciiString.cached("proxy-revalidate");
  public static final AsciiString PUBLIC = AsciiString.cached("public");
  public static final AsciiString QUOTED_PRINTABLE = AsciiString.cached("quoted-printable");
  public static final AsciiString S_MAXAGE = AsciiString.cached("s-maxage");
  public static final AsciiString TEXT_CSS = AsciiString.cached("text/css");
  public static final AsciiString TEXT_CSV = AsciiString.cached("text/csv");
  public static final AsciiString TEXT_HTML = AsciiString.cached("text/html");
  public static final AsciiString TEXT_JAVASCRIPT = AsciiString.cached("text/javascript");
  public static final AsciiString TEXT_MARKDOWN = AsciiString.cached("text/markdown");
  public static final AsciiString TEXT_EVENT_STREAM = AsciiString.cached("text/event-stream");
  public static final AsciiString TEXT_PLAIN = AsciiString.cached("text/plain");
  public static final AsciiString TRAILERS = AsciiString.cached("trailers");
  public static final AsciiString UPGRADE = AsciiString.cached("upgrade");
  public static final AsciiString VIDEO_MP4 = AsciiString.cached("video/mp4");
  public static final AsciiString VIDEO_MPEG = AsciiString.cached("video/mpeg");
  public static final AsciiString VIDEO_OGG = AsciiString.cached("video/ogg");
  public static final AsciiString VIDEO_WEBM = AsciiString.cached("video/webm");
  public static final AsciiString WEBSOCKET = AsciiString.cached("websocket");
  public static final AsciiString XML_HTTP_REQUEST = AsciiString.cached("XMLHttpRequest");

  private HttpHeaderValues() {}
}
