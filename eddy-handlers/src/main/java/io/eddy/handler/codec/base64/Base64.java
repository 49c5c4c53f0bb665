package io.eddy.handler.codec.base64;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.ByteBufUtil;

/**
 * Encodes and decodes buffers. Any thread may call it. The caller keeps the source, which is
 * consumed unless a range is given, and owns the result. A broken line has 76 characters and a LF.
 */
public final class Base64 {
  private static final int LINE_LENGTH = 76;

  private Base64() {}

  /**
   * Returns the Base64 text in a new buffer, which the caller must release. The source is not
   * released.
   */
  public static ByteBuf encode(ByteBuf source) {
    return encode(source, Base64Dialect.STANDARD);
  }

  /**
   * Returns the Base64 text in a new buffer, which the caller must release. The source is not
   * released.
   */
  public static ByteBuf encode(ByteBuf source, Base64Dialect dialect) {
    return encode(source, dialect == Base64Dialect.STANDARD, dialect);
  }

  /**
   * Returns the Base64 text in a new buffer, which the caller must release. The source is not
   * released.
   */
  public static ByteBuf encode(ByteBuf source, boolean breakLines) {
    return encode(source, breakLines, Base64Dialect.STANDARD);
  }

  /**
   * Returns the Base64 text in a new buffer, which the caller must release. The source is not
   * released.
   */
  public static ByteBuf encode(ByteBuf source, boolean breakLines, Base64Dialect dialect) {
    return consuming(
        source, encode(source, source.readerIndex(), source.readableBytes(), breakLines, dialect));
  }

  /**
   * Returns the Base64 text in a new buffer, which the caller must release. The source is not
   * released.
   */
  public static ByteBuf encode(ByteBuf source, int index, int length) {
    return encode(source, index, length, Base64Dialect.STANDARD);
  }

  /**
   * Returns the Base64 text in a new buffer, which the caller must release. The source is not
   * released.
   */
  public static ByteBuf encode(ByteBuf source, int index, int length, Base64Dialect dialect) {
    return encode(source, index, length, dialect == Base64Dialect.STANDARD, dialect);
  }

  /**
   * Returns the Base64 text in a new buffer, which the caller must release. The source is not
   * released.
   */
  public static ByteBuf encode(ByteBuf source, int index, int length, boolean breakLines) {
    return encode(source, index, length, breakLines, Base64Dialect.STANDARD);
  }

  /**
   * Returns the Base64 text in a new buffer, which the caller must release. The source is not
   * released.
   */
  public static ByteBuf encode(
      ByteBuf source, int index, int length, boolean breakLines, Base64Dialect dialect) {
    return encode(source, index, length, breakLines, dialect, source.alloc());
  }

  /**
   * Returns the Base64 text in a new buffer, which the caller must release. The source is not
   * released.
   */
  public static ByteBuf encode(
      ByteBuf source,
      int index,
      int length,
      boolean breakLines,
      Base64Dialect dialect,
      ByteBufAllocator allocator) {
    var encoder =
        switch (dialect) {
          case STANDARD -> java.util.Base64.getEncoder();
          case URL_SAFE -> java.util.Base64.getUrlEncoder();
        };
    byte[] text = encoder.encode(ByteBufUtil.getBytes(source, index, length));
    int step = breakLines ? LINE_LENGTH : text.length;
    ByteBuf lines = allocator.buffer(text.length + text.length / LINE_LENGTH);
    for (int start = 0; start < text.length; start += step) {
      if (start > 0) lines.writeByte('\n');
      lines.writeBytes(text, start, Math.min(step, text.length - start));
    }
    return lines;
  }

  /**
   * Returns the decoded bytes in a new buffer, which the caller must release. White space is
   * skipped, and any other stray character throws {@link IllegalArgumentException}.
   */
  public static ByteBuf decode(ByteBuf source) {
    return decode(source, Base64Dialect.STANDARD);
  }

  /**
   * Returns the decoded bytes in a new buffer, which the caller must release. White space is
   * skipped, and any other stray character throws {@link IllegalArgumentException}.
   */
  public static ByteBuf decode(ByteBuf source, Base64Dialect dialect) {
    return consuming(source, decode(source, source.readerIndex(), source.readableBytes(), dialect));
  }

  /**
   * Returns the decoded bytes in a new buffer, which the caller must release. White space is
   * skipped, and any other stray character throws {@link IllegalArgumentException}.
   */
  public static ByteBuf decode(ByteBuf source, int index, int length) {
    return decode(source, index, length, Base64Dialect.STANDARD);
  }

  /**
   * Returns the decoded bytes in a new buffer, which the caller must release. White space is
   * skipped, and any other stray character throws {@link IllegalArgumentException}.
   */
  public static ByteBuf decode(ByteBuf source, int index, int length, Base64Dialect dialect) {
    return decode(source, index, length, dialect, source.alloc());
  }

  /**
   * Returns the decoded bytes in a new buffer, which the caller must release. White space is
   * skipped, and any other stray character throws {@link IllegalArgumentException}.
   */
  public static ByteBuf decode(
      ByteBuf source, int index, int length, Base64Dialect dialect, ByteBufAllocator allocator) {
    var decoder =
        switch (dialect) {
          case STANDARD -> java.util.Base64.getDecoder();
          case URL_SAFE -> java.util.Base64.getUrlDecoder();
        };
    byte[] bytes = decoder.decode(source.toString(index, length, ISO_8859_1).replaceAll("\\s", ""));
    return allocator.buffer(bytes.length).writeBytes(bytes);
  }

  private static ByteBuf consuming(ByteBuf source, ByteBuf result) {
    source.readerIndex(source.writerIndex());
    return result;
  }
}
