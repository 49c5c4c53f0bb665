package io.eddy.util;

import static java.nio.charset.CodingErrorAction.REPLACE;

import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;

/** The standard charsets, under the names that ported programs use. Any thread may call it. */
public final class CharsetUtil {
  public static final Charset UTF_8 = StandardCharsets.UTF_8;
  public static final Charset UTF_16 = StandardCharsets.UTF_16;
  public static final Charset UTF_16BE = StandardCharsets.UTF_16BE;
  public static final Charset UTF_16LE = StandardCharsets.UTF_16LE;
  public static final Charset ISO_8859_1 = StandardCharsets.ISO_8859_1;
  public static final Charset US_ASCII = StandardCharsets.US_ASCII;

  private CharsetUtil() {}

  /** A new encoder, which replaces what it cannot encode. */
  public static CharsetEncoder encoder(Charset charset) {
    return charset.newEncoder().onMalformedInput(REPLACE).onUnmappableCharacter(REPLACE);
  }

  /** A new decoder, which replaces what it cannot decode. */
  public static CharsetDecoder decoder(Charset charset) {
    return charset.newDecoder().onMalformedInput(REPLACE).onUnmappableCharacter(REPLACE);
  }
}
