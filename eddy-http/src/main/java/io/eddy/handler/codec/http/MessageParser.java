package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.handler.codec.DecoderException;
import io.eddy.handler.codec.DecoderResult;
import io.eddy.handler.codec.PrematureChannelClosureException;
import io.eddy.util.internal.Ascii;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bytes in, heads and contents out, framed by RFC 9112. Bad input yields one object with a failed
 * result, and everything after it is discarded.
 */
abstract class MessageParser {
  // What bodyLength() returns in place of a count.
  static final long CHUNKED = -1;
  static final long UNTIL_CLOSE = -2;
  static final long TUNNEL = -3;

  static final int VERSION_LENGTH = "HTTP/1.1".length();
  private static final long USUAL_VERSION = Words.of(HTTP_1_1.ascii);
  private static final long OLD_VERSION = Words.of(HTTP_1_0.ascii);
  private static final String VERSION_PREFIX = "HTTP/";

  private enum State {
    HEAD,
    WAITING,
    COUNTED,
    UNTIL_CLOSE,
    CHUNK_SIZE,
    CHUNK,
    CHUNK_CR,
    CHUNK_LF,
    TRAILERS,
    TUNNEL,
    ENDED
  }

  private final HttpDecoderConfig limits;
  private final HttpObjectDecoder decoder;

  /** Whether the decoder has a say in making each head. */
  private final boolean hooked;

  private final boolean ofResponses;
  final boolean lenient;
  private final HeadScanner head;
  private @Nullable ChunkSizeScanner chunkSize;
  private @Nullable HeadScanner trailers;
  private @Nullable DefaultHttpHeaders waiting;
  private State state = State.HEAD;
  private long remaining;

  MessageParser(HttpDecoderConfig config, HttpObjectDecoder decoder, boolean ofResponses) {
    this.decoder = decoder;
    hooked = decoder.hasHeadHooks();
    this.ofResponses = ofResponses;
    limits = config.clone();
    lenient = limits.isLenient(ofResponses);
    head = new HeadScanner(limits, ofResponses, this::parseStartLine);
  }

  /** Keeps what it finds for {@link #newHead}. */
  abstract void parseStartLine(byte[] bytes, int from, int to);

  /** Whether a complete head is to be kept back until the next step. */
  boolean mustWait(DefaultHttpHeaders headers) {
    return false;
  }

  /** The message has {@code headers}, which are those received unless a factory makes others. */
  abstract HttpMessage newHead(DefaultHttpHeaders received, HttpHeaders headers);

  /** The three parts of the start line, for a decoder that makes its own heads. */
  abstract String[] startLine(DefaultHttpHeaders received);

  abstract long bodyLength(DefaultHttpHeaders headers);

  /** Hears of a sound head before it is handed on. */
  void begun(HttpMessage message) {}

  /** The codings that a Transfer-Encoding names. None means that it can be ignored. */
  abstract List<String> transferCodings(HttpHeaders headers);

  /** Hears that a message is read although another program might find a different end to it. */
  void toleratedAmbiguity(HttpHeaders headers) {}

  /** The length of a body whose transfer codings are not just "chunked". */
  abstract long codedLength(List<String> codings);

  /** Hears of bad input before its object is handed on. */
  abstract void failed(HttpObject failure, RuntimeException cause);

  final boolean isBetweenMessages() {
    return state == State.HEAD && !head.hasBegun();
  }

  /** The memory in an unfinished head, or unfinished trailers. */
  final int heldBytes() {
    return head.heldBytes() + (trailers == null ? 0 : trailers.heldBytes());
  }

  final boolean isInHead() {
    return state == State.HEAD || state == State.WAITING;
  }

  /** Whether a message has begun that the end of input would cut short. */
  final boolean isInDelimitedBody() {
    return switch (state) {
      case COUNTED, CHUNK_SIZE, CHUNK, CHUNK_CR, CHUNK_LF, TRAILERS -> true;
      case HEAD, WAITING, UNTIL_CLOSE, TUNNEL, ENDED -> false;
    };
  }

  final boolean isWaiting() {
    return state == State.WAITING;
  }

  /** Whether the body that is being read has no end but the connection's. */
  final boolean isUntilClose() {
    return state == State.UNTIL_CLOSE;
  }

  /** Returns whether it held part of a head, in which case it discards all further input too. */
  final boolean dropPartialHead() {
    if (!isInHead() || isBetweenMessages()) return false;
    end();
    return true;
  }

  /** Discards all further input. */
  final void end() {
    state = State.ENDED;
    head.reset();
    waiting = null;
    trailers = null;
  }

  /** Treats all further input as another protocol's. */
  final void tunnel() {
    state = State.TUNNEL;
  }

  /** Takes one step, which consumes input or waits, and never passes a message's end. */
  final void parse(ByteBuf in, List<Object> out) {
    try {
      switch (state) {
        case HEAD -> parseHead(in, out);
        case WAITING -> {
          DefaultHttpHeaders headers = requireNonNull(waiting);
          waiting = null;
          in.skipBytes(1);
          state = State.HEAD;
          begin(headers, out);
        }
        case COUNTED -> {
          ByteBuf piece = readCounted(in);
          if (remaining == 0) state = State.HEAD;
          out.add(
              remaining == 0 ? new DefaultLastHttpContent(piece) : new DefaultHttpContent(piece));
        }
        case UNTIL_CLOSE -> out.add(new DefaultHttpContent(read(in, Long.MAX_VALUE)));
        case CHUNK_SIZE -> {
          if (chunkSize == null)
            chunkSize = new ChunkSizeScanner(limits.getMaxInitialLineLength(), lenient);
          remaining = chunkSize.scan(in);
          if (remaining >= 0) state = remaining == 0 ? State.TRAILERS : State.CHUNK;
        }
        case CHUNK -> {
          if (!limits.isAllowPartialChunks()
              && in.readableBytes() < Math.min(remaining, limits.getMaxChunkSize())) return;
          out.add(new DefaultHttpContent(readCounted(in)));
          if (remaining == 0) state = State.CHUNK_CR;
        }
        case CHUNK_CR -> endChunk(in, '\r', State.CHUNK_LF);
        case CHUNK_LF -> endChunk(in, '\n', State.CHUNK_SIZE);
        case TRAILERS -> parseTrailers(in, out);
        case TUNNEL -> out.add(in.readRetainedSlice(in.readableBytes()));
        case ENDED -> in.skipBytes(in.readableBytes());
      }
    } catch (RuntimeException cause) { // A program's headers may throw anything.
      in.skipBytes(in.readableBytes());
      fail(cause, out);
    }
  }

  /** Only a clean end completes a body that has no length, by RFC 9112 section 8. */
  final void endOfInput(boolean clean, List<Object> out) {
    if (state == State.UNTIL_CLOSE && clean) {
      out.add(LastHttpContent.EMPTY_LAST_CONTENT);
    } else if (state != State.TUNNEL && state != State.ENDED && !isBetweenMessages()) {
      fail(
          new PrematureChannelClosureException("The connection ended in the middle of a message"),
          out);
    }
    end();
  }

  private void fail(RuntimeException cause, List<Object> out) {
    DecoderResult result = DecoderResult.failure(cause);
    HttpObject failure;
    if (state == State.HEAD) failure = decoder.createInvalidMessage();
    else if (cause instanceof PrematureChannelClosureException)
      failure = DefaultHttpContent.failed(cause);
    else failure = new BrokenLastHttpContent(Unpooled.buffer(0), result);
    failure.setDecoderResult(result);
    end();
    failed(failure, cause);
    out.add(failure);
  }

  private void parseHead(ByteBuf in, List<Object> out) {
    DefaultHttpHeaders headers = head.scan(in);
    if (headers == null) return;
    if (mustWait(headers)) {
      // A decoder is called only while it has input, so the head's last byte stays there.
      in.readerIndex(in.readerIndex() - 1);
      waiting = headers;
      state = State.WAITING;
    } else {
      begin(headers, out);
    }
  }

  private void begin(DefaultHttpHeaders headers, List<Object> out) {
    HttpMessage message = hooked ? hookedHead(headers) : plainHead(headers);
    begun(message);
    out.add(message);
    if (remaining == 0 || remaining == TUNNEL) out.add(LastHttpContent.EMPTY_LAST_CONTENT);
    if (remaining > 0) state = State.COUNTED;
    else if (remaining == CHUNKED) state = State.CHUNK_SIZE;
    else if (remaining == UNTIL_CLOSE) state = State.UNTIL_CLOSE;
    else if (remaining == TUNNEL) state = State.TUNNEL;
  }

  private HttpMessage plainHead(DefaultHttpHeaders received) {
    HttpHeaders shown = headersFor(received, limits.getHeadersFactory());
    HttpMessage message = newHead(received, shown);
    remaining = bodyLength(received);
    if (shown != received) shown.add(received);
    return message;
  }

  private HttpMessage hookedHead(DefaultHttpHeaders received) {
    try {
      HttpMessage message = decoder.createMessage(startLine(received));
      remaining = bodyLength(received);
      received.copyTo(message.headers(), decoder);
      if (decoder.isContentAlwaysEmpty(message) && remaining != TUNNEL) remaining = 0;
      return message;
    } catch (IllegalArgumentException | DecoderException refusal) {
      throw refusal;
    } catch (Exception refusal) {
      throw new DecoderException(refusal);
    }
  }

  /** The received fields themselves, if the factory's would be no different, or else empty ones. */
  private static HttpHeaders headersFor(DefaultHttpHeaders received, HttpHeadersFactory factory) {
    return factory instanceof DefaultHttpHeadersFactory own && own.isStandard()
        ? received
        : factory.newHeaders();
  }

  private ByteBuf readCounted(ByteBuf in) {
    ByteBuf piece = read(in, remaining);
    remaining -= piece.readableBytes();
    return piece;
  }

  private ByteBuf read(ByteBuf in, long most) {
    return in.readRetainedSlice(
        (int) Math.min(most, Math.min(in.readableBytes(), limits.getMaxChunkSize())));
  }

  private void endChunk(ByteBuf in, char expected, State next) {
    byte found = in.readByte();
    if (found == expected) state = next;
    else if (found == '\n' && lenient) state = State.CHUNK_SIZE;
    else throw new IllegalArgumentException("A chunk does not end with CR LF");
  }

  private void parseTrailers(ByteBuf in, List<Object> out) {
    if (trailers == null) trailers = new HeadScanner(limits, ofResponses, null);
    DefaultHttpHeaders fields = trailers.scan(in);
    if (fields == null) return;
    // Code that merges trailers into the headers must not gain a second framing.
    fields.remove(HttpHeaderNames.CONTENT_LENGTH).remove(HttpHeaderNames.TRANSFER_ENCODING);
    if (fields.isEmpty()) {
      out.add(LastHttpContent.EMPTY_LAST_CONTENT);
    } else {
      HttpHeaders shown = headersFor(fields, limits.getTrailersFactory());
      if (shown != fields) shown.add(fields);
      out.add(new DefaultLastHttpContent(Unpooled.EMPTY_BUFFER, shown));
    }
    state = State.HEAD;
  }

  /** The length that the headers declare, by RFC 9112 section 6.3. */
  final long declaredLength(DefaultHttpHeaders headers, long otherwise) {
    if (headers.indexOf(HttpHeaderNames.TRANSFER_ENCODING, 0) >= 0) {
      List<String> codings = transferCodings(headers);
      if (!codings.isEmpty()) return lengthByCodings(headers, codings);
    }
    int length = headers.indexOf(HttpHeaderNames.CONTENT_LENGTH, 0);
    if (length < 0) return otherwise;
    CharSequence value = headers.value(length);
    boolean repeated = repeats(headers, HttpHeaderNames.CONTENT_LENGTH);
    if (limits.takesRepeatedLength(ofResponses) && (repeated || value.toString().contains(",")))
      return mergeLengths(headers);
    if (repeated) throw new IllegalArgumentException("Content-Length is repeated");
    return Syntax.contentLength(value);
  }

  private long lengthByCodings(HttpHeaders headers, List<String> codings) {
    if (headers.contains(HttpHeaderNames.CONTENT_LENGTH)) {
      ambiguous(headers, "Content-Length and Transfer-Encoding are both present");
      headers.remove(HttpHeaderNames.CONTENT_LENGTH);
    }
    if (!codings.stream().allMatch(Ascii::isToken)) throw malformedCodings();
    if (codings.subList(0, codings.size() - 1).stream().anyMatch(MessageParser::isChunked))
      throw new IllegalArgumentException("A transfer coding follows chunked");
    boolean chunked = isChunked(codings.getLast());
    if (chunked && !limits.isChunkedSupported())
      throw new UnsupportedHttpException(
          HttpResponseStatus.NOT_IMPLEMENTED, "Chunked bodies are not accepted here");
    return chunked && codings.size() == 1 ? CHUNKED : codedLength(codings);
  }

  static IllegalArgumentException malformedCodings() {
    return new IllegalArgumentException("Transfer-Encoding is malformed");
  }

  /** Refuses a framing that RFC 9112 section 6.1 calls faulty, unless it is to be tolerated. */
  final void ambiguous(HttpHeaders headers, String why) {
    if (limits.isUseRfc9112TransferEncoding()) throw new IllegalArgumentException(why);
    toleratedAmbiguity(headers);
  }

  /** Leaves the one length in one field, as RFC 9110 section 8.6 asks. */
  private static long mergeLengths(DefaultHttpHeaders headers) {
    long[] lengths =
        Syntax.elements(headers, HttpHeaderNames.CONTENT_LENGTH).stream()
            .mapToLong(Syntax::contentLength)
            .distinct()
            .toArray();
    if (lengths.length != 1)
      throw new IllegalArgumentException("Content-Length is repeated, and not as one number");
    headers.set(HttpHeaderNames.CONTENT_LENGTH, Long.toString(lengths[0]));
    return lengths[0];
  }

  final boolean repeats(DefaultHttpHeaders headers, CharSequence name) {
    return head.mayRepeat(name) && headers.indexOf(name, headers.indexOf(name, 0) + 1) >= 0;
  }

  static boolean isChunked(String coding) {
    return HttpHeaderValues.CHUNKED.contentEqualsIgnoreCase(coding);
  }

  final HttpVersion parseVersion(byte[] bytes, int from, int to) {
    long word = to - from == VERSION_LENGTH ? Words.at(bytes, from) : 0;
    if (word == USUAL_VERSION) return HTTP_1_1;
    if (word == OLD_VERSION) return HTTP_1_0;
    int major = from + VERSION_PREFIX.length();
    if (to - from != VERSION_LENGTH
        || !(lenient
            ? Words.spell(bytes, from, VERSION_PREFIX)
            : Syntax.text(bytes, from, major).equals(VERSION_PREFIX))
        || !isDigit(bytes[major])
        || bytes[major + 1] != '.'
        || !isDigit(bytes[major + 2])) {
      throw new IllegalArgumentException("The start line has no HTTP version in its place");
    }
    if (bytes[major] != '1')
      throw new UnsupportedHttpException(
          HttpResponseStatus.HTTP_VERSION_NOT_SUPPORTED,
          "Only HTTP/1.0 and HTTP/1.1 are spoken here");
    return bytes[major + 2] == '0' ? HTTP_1_0 : HTTP_1_1;
  }

  static boolean isDigit(byte value) {
    return value >= '0' && value <= '9';
  }
}
