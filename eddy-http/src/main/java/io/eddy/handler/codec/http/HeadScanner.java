package io.eddy.handler.codec.http;

import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.handler.codec.TooLongFrameException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Copies a head, or trailers, into an array and finds its lines. It resumes where it stopped, so
 * the work is linear however the input is split. The headers that it yields keep the array.
 */
final class HeadScanner {
  /** Takes a start line, in a padded array. Only a response's may hold control characters. */
  interface StartLine {
    void parse(byte[] bytes, int from, int to);
  }

  private static final byte[] NO_BYTES = {};
  private static final int[] NO_OFFSETS = {};
  private static final int SLACK = 16;

  private final HttpDecoderConfig limits;
  private final @Nullable StartLine startLine;

  /** Whether {@link IrregularFields} may read what the grammar does not allow. */
  private final boolean lenient;

  private final boolean takesBareLf;
  private final boolean validates;

  // Set only between the reads of one head, as storing a reference in an old object costs a fence.
  private byte[] heldBytes = NO_BYTES;
  private int[] heldOffsets = NO_OFFSETS;

  private int filled;
  private int cursor;
  private int lineStart;
  private int fieldCount;
  private int nameBits;

  /** The name bits that have come twice in one head. */
  private int repeatedBits;

  private boolean inFields;
  private int fieldsStart;
  private boolean irregular;

  /** The last index at which a line may end. */
  private int limit;

  // Heads on one connection are alike, so the last one tells how much to copy for the next.
  private int expectedBytes;
  private int expectedFields = 8;

  /** Without a start line it scans trailers. */
  HeadScanner(HttpDecoderConfig limits, boolean ofResponse, @Nullable StartLine startLine) {
    this.limits = limits;
    takesBareLf = limits.takesBareLf(ofResponse);
    lenient = limits.isLenient(ofResponse);
    HttpHeadersFactory factory =
        startLine == null ? limits.getTrailersFactory() : limits.getHeadersFactory();
    validates = !(factory instanceof DefaultHttpHeadersFactory own) || own.validates();
    expectedBytes = limits.getInitialBufferSize();
    this.startLine = startLine;
    reset();
  }

  void reset() {
    if (heldBytes != NO_BYTES) {
      heldBytes = NO_BYTES;
      heldOffsets = NO_OFFSETS;
    }
    filled = cursor = lineStart = fieldsStart = fieldCount = nameBits = 0;
    irregular = false;
    inFields = startLine == null;
    limit = inFields ? limits.getMaxHeaderSize() : limits.getMaxInitialLineLength();
  }

  int heldBytes() {
    return heldBytes.length + Integer.BYTES * heldOffsets.length;
  }

  /** Whether it holds more than the empty lines that may come between messages. */
  boolean hasBegun() {
    return inFields || cursor > lineStart;
  }

  /** False only if no head so far has had two fields of this name. */
  boolean mayRepeat(CharSequence name) {
    return (repeatedBits & DefaultHttpHeaders.nameBit(name)) != 0;
  }

  /** Consumes up to the end of the head and returns its fields, or everything and returns null. */
  @Nullable DefaultHttpHeaders scan(ByteBuf in) {
    byte[] bytes = heldBytes;
    int[] offsets = heldOffsets;
    while (in.isReadable()) {
      bytes = copyMore(in, bytes);
      for (int end; (end = nextLineEnd(bytes)) >= 0; ) {
        int from = lineStart;
        cursor = lineStart = end + (bytes[end] == '\r' ? 2 : 1);
        if (inFields) {
          if (from == end) return finish(in, bytes, offsets);
          offsets = addField(bytes, offsets, from);
        } else if (from < end) {
          requireNonNull(startLine).parse(bytes, from, end);
          inFields = true;
          fieldsStart = cursor;
          limit = cursor + limits.getMaxHeaderSize();
        }
      }
    }
    heldBytes = bytes;
    heldOffsets = offsets;
    return null;
  }

  private byte[] copyMore(ByteBuf in, byte[] held) {
    byte[] bytes = held;
    if (filled == 0) bytes = new byte[Math.min(expectedBytes, in.readableBytes()) + Words.PADDING];
    else if (filled + Words.PADDING == held.length) bytes = Arrays.copyOf(held, 2 * held.length);
    int count = Math.min(in.readableBytes(), bytes.length - Words.PADDING - filled);
    in.readBytes(bytes, filled, count);
    filled += count;
    return bytes;
  }

  /** The index of the CR, or the bare LF, that ends the line, or -1 if that has not come yet. */
  private int nextLineEnd(byte[] bytes) {
    for (int at = cursor; ; at++) {
      at = Words.nextBelow(' ', bytes, at);
      if (at > limit) throw tooLong();
      byte control = bytes[at];
      if (control == '\r' ? bytes[at + 1] == '\n' : control == '\n' && takesBareLf) return at;
      if (at == filled || (control == '\r' && at + 1 == filled)) {
        cursor = at;
        return -1;
      }
      if (control == '\t') continue;
      if (lenient && control != 0) irregular = true;
      else if (validates || !inFields || control == 0 || control == '\r' || control == '\n')
        throw strayControl(control);
    }
  }

  private int[] addField(byte[] bytes, int[] held, int from) {
    int colon = validates ? Words.tokenEnd(bytes, from) : visibleNameEnd(bytes, from);
    if (bytes[colon] != ':' || colon == from) {
      if (!lenient) throw badName(bytes[colon], colon == from);
      irregular = true;
      return held;
    }
    if (fieldCount == limits.getMaxHeaderCount())
      throw new TooLongHttpHeaderException("There are more than " + fieldCount + " headers");
    int slot = 2 * fieldCount++;
    int[] offsets = held;
    if (slot == 0) offsets = new int[2 * expectedFields + 1];
    else if (slot + 1 == held.length) offsets = Arrays.copyOf(held, 2 * slot + 1);
    offsets[slot] = from;
    offsets[slot + 1] = colon;
    offsets[slot + 2] = lineStart;
    int bit = DefaultHttpHeaders.nameBit(colon - from, bytes[from]);
    repeatedBits |= nameBits & bit;
    nameBits |= bit;
    return offsets;
  }

  private static int visibleNameEnd(byte[] bytes, int from) {
    int at = from;
    while ((bytes[at] & 0xff) > ' ' && bytes[at] != ':') at++;
    return at;
  }

  private DefaultHttpHeaders finish(ByteBuf in, byte[] bytes, int[] offsets) {
    in.readerIndex(in.readerIndex() - (filled - cursor));
    DefaultHttpHeaders headers =
        irregular
            ? irregularFields(bytes)
            : new DefaultHttpHeaders(bytes, offsets, fieldCount, nameBits, validates);
    expectedBytes = cursor + SLACK;
    expectedFields = fieldCount + 1;
    reset();
    return headers;
  }

  private DefaultHttpHeaders irregularFields(byte[] bytes) {
    repeatedBits = -1;
    return IrregularFields.parse(
        Syntax.text(bytes, fieldsStart, cursor), limits.getMaxHeaderCount(), validates);
  }

  private static IllegalArgumentException badName(byte stop, boolean empty) {
    if (!Syntax.isBlank(stop))
      return new IllegalArgumentException("A header does not start with a name and a colon");
    return new IllegalArgumentException(
        empty ? "A header is folded over lines" : "White space follows a header's name");
  }

  private static IllegalArgumentException strayControl(byte value) {
    if (value == '\r') return new IllegalArgumentException("A CR is not followed by LF");
    return new IllegalArgumentException(
        value == '\n'
            ? "A line ends with LF instead of CR LF"
            : "The head holds the control character 0x%02x".formatted(value));
  }

  private TooLongFrameException tooLong() {
    return inFields
        ? new TooLongHttpHeaderException(
            "The headers exceed " + limits.getMaxHeaderSize() + " bytes")
        : new TooLongHttpLineException("The start line exceeds " + limit + " bytes");
  }
}
