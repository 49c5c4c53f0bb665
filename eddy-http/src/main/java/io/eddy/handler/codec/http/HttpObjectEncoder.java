package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.FileRegion;
import io.eddy.handler.codec.EncoderException;
import io.eddy.handler.codec.MessageToMessageEncoder;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.ReferenceCounted;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns heads and contents into bytes. Between a head and its last content, a {@link ByteBuf} or a
 * {@link FileRegion} is a piece of the body; elsewhere it passes as it is. A body that contradicts
 * its {@code Content-Length} fails its write, and closes the connection if the head has gone. So
 * does a content with a failed {@code decoderResult()}. It runs on its context's executor, and
 * releases what it encodes.
 */
public abstract class HttpObjectEncoder<H extends HttpMessage>
    extends MessageToMessageEncoder<Object> {
  /** What the kind of a message allows its body to be. */
  enum Body {
    AS_DECLARED,
    /** Described by the headers but not sent, as for HEAD. */
    OMITTED,
    /** Neither described nor sent. */
    FORBIDDEN,
    /** Sent with no framing at all. */
    RAW
  }

  private enum State {
    IDLE,
    PLAIN,
    CHUNKED,
    DISCARDING
  }

  private static final int MAX_COPIED_BYTES = 768;
  private static final long UNKNOWN = -1;
  private static final long ABSENT = -2;

  static final Set<Class<?>> OWN = Set.of(HttpRequestEncoder.class, HttpResponseEncoder.class);
  private static final Overrides LINE_HOOK = new Overrides(OWN, "encodeInitialLine");
  private static final Overrides FIELDS_HOOK = new Overrides(OWN, "encodeHeaders");

  private final boolean lineHooked = LINE_HOOK.get(getClass());
  private final boolean hooked = lineHooked || FIELDS_HOOK.get(getClass());
  private State state = State.IDLE;
  private long declared = UNKNOWN;
  private long sent;

  HttpObjectEncoder() {
    super(Object.class);
  }

  abstract void writeStartLine(HeadWriter head, H message);

  abstract Body bodyOf(H message);

  /** May add a field to a head whose headers say nothing of the body's length. */
  void frameUndeclared(HeadWriter head, H message, Body body) {}

  /** For {@link #frameUndeclared}: the peer expects no body, so writing one must fail. */
  final void forbidBody() {
    declared = ABSENT;
  }

  void messageEnded() {}

  /** Why the body that is being written must not be given an end, or null if it may. */
  @Nullable Throwable objectionToEnd() {
    return null;
  }

  /** A subclass may declare that a message has no body, whatever its headers say. */
  protected boolean isContentAlwaysEmpty(H message) {
    return false;
  }

  /**
   * Lets a subclass change a head before it is encoded. Framing fields that the message may not
   * have are left out in any case.
   */
  protected void sanitizeHeadersBeforeEncode(H message, boolean isAlwaysEmpty) {}

  /** Writes the start line, with its CR LF. The buffer is only lent. */
  protected void encodeInitialLine(ByteBuf buffer, H message) throws Exception {
    try (var line = HeadWriter.open()) {
      writeStartLine(line, message);
      line.copyTo(buffer);
    }
  }

  /** Writes each field, with its CR LF. What an override writes is not checked. */
  protected void encodeHeaders(HttpHeaders headers, ByteBuf buffer) {
    DefaultHttpHeaders fields = trusted(headers);
    try (var lines = HeadWriter.open()) {
      for (int i = 0; i < fields.size(); i++) lines.field(fields.name(i), fields.storedValue(i));
      lines.copyTo(buffer);
    }
  }

  final boolean isInMessage() {
    return state != State.IDLE;
  }

  @Override
  public boolean acceptOutboundMessage(Object message) throws Exception {
    return message instanceof HttpObject
        || (isInMessage() && (message instanceof ByteBuf || message instanceof FileRegion));
  }

  @Override
  protected void encode(ChannelHandlerContext ctx, Object message, List<Object> out)
      throws Exception {
    try (var pending = HeadWriter.open()) {
      encode(ctx, message, pending, out);
      if (!pending.isEmpty() || out.isEmpty()) out.add(pending.take());
    }
  }

  /** Whether this is a message to encode, with no more of a body than is worth copying. */
  final boolean isSmall(Object message) throws Exception {
    return (message instanceof HttpContent content
            ? content.refCnt() > 0 && content.content().readableBytes() <= MAX_COPIED_BYTES
            : message instanceof HttpMessage)
        && acceptOutboundMessage(message);
  }

  /** Does for a small message what {@link #write} does, without a list of parts. */
  final void writeSmall(ChannelHandlerContext ctx, Object message, ChannelPromise promise) {
    try (var pending = HeadWriter.open()) {
      try {
        encode(ctx, message, pending, List.of());
      } catch (RuntimeException failure) {
        throw failure instanceof EncoderException ? failure : new EncoderException(failure);
      } finally {
        ReferenceCountUtil.release(message);
      }
      pending.writeTo(ctx, promise);
    }
  }

  /** A piece that is not copied goes to {@code out}, behind whatever was pending before it. */
  @SuppressWarnings("unchecked")
  private void encode(
      ChannelHandlerContext ctx, Object message, HeadWriter pending, List<Object> out) {
    if (message instanceof HttpMessage head) {
      if (isInMessage())
        throw new IllegalStateException(
            "A head was written before the previous message's LastHttpContent");
      // After a failure nothing has gone, so another message may take this one's place.
      State body = writeHead(pending, (H) head);
      if (message instanceof HttpContent) encodePiece(body, message, pending, out);
      if (!(message instanceof LastHttpContent)) state = body;
    } else if (isInMessage()) {
      try {
        if (state != State.DISCARDING && message instanceof HttpContent content)
          checkUnbroken(content);
        encodePiece(state, message, pending, out);
      } catch (RuntimeException failure) {
        breakOff(ctx);
        throw failure;
      }
      if (message instanceof LastHttpContent) state = State.IDLE;
    } else if (message instanceof ByteBuf || message instanceof FileRegion) {
      out.add(ReferenceCountUtil.retain(message)); // A subclass has accepted it.
    } else if (!(message instanceof LastHttpContent last) || last.content().isReadable()) {
      throw new IllegalStateException("Content was written without a head before it");
    }
  }

  /** A proxy that forwards whatever it reads must not make a broken body look whole. */
  private void checkUnbroken(HttpContent content) {
    Throwable cause = content.decoderResult().cause();
    if (cause == null && content instanceof LastHttpContent) cause = objectionToEnd();
    if (cause != null)
      throw new EncoderException("The body was left unfinished, as its input broke off", cause);
  }

  /** The head has gone, so only closing can tell the peer that the body is incomplete. */
  private void breakOff(ChannelHandlerContext ctx) {
    // An orderly close is the proper end of a body that has no length.
    if (state == State.PLAIN && declared == UNKNOWN && ctx.channel().isOpen())
      ctx.channel().setOption(ChannelOption.SO_LINGER, 0);
    state = State.DISCARDING;
    ctx.close();
  }

  /** Returns the state in which to write the body. */
  private State writeHead(HeadWriter head, H message) {
    Body body = bodyOf(message);
    boolean alwaysEmpty = isContentAlwaysEmpty(message);
    // A server would take the next request for a body that is described but not sent.
    if (alwaysEmpty && body == Body.AS_DECLARED)
      body = message instanceof HttpRequest ? Body.FORBIDDEN : Body.OMITTED;
    sanitizeHeadersBeforeEncode(message, alwaysEmpty);
    boolean described = body == Body.AS_DECLARED || body == Body.OMITTED;
    HttpHeaders headers = hooked ? message.headers() : trusted(message.headers());
    boolean chunked =
        headers.containsValue(HttpHeaderNames.TRANSFER_ENCODING, HttpHeaderValues.CHUNKED, true);
    declared = UNKNOWN;
    sent = 0;
    if (hooked) {
      writeByHooks(head, message, framed(headers, described, chunked));
    } else {
      writeStartLine(head, message);
      writeFields(head, (DefaultHttpHeaders) headers, described, chunked);
    }
    if (!described || (!chunked && declared == UNKNOWN)) frameUndeclared(head, message, body);
    head.endLine();
    if (body == Body.AS_DECLARED) return chunked ? State.CHUNKED : State.PLAIN;
    return body == Body.RAW ? State.PLAIN : State.DISCARDING;
  }

  private void writeFields(
      HeadWriter head, DefaultHttpHeaders headers, boolean described, boolean chunked) {
    for (int i = 0; i < headers.size(); i++) {
      CharSequence name = headers.name(i);
      Object value = headers.storedValue(i);
      if (HttpHeaderNames.CONTENT_LENGTH.contentEqualsIgnoreCase(name)) {
        if (!described || chunked || !declare(value)) continue;
      } else if (!described && Syntax.isFraming(name)) {
        continue;
      }
      head.field(name, value);
    }
  }

  /** The headers themselves, or a copy without the fields that {@link #writeFields} leaves out. */
  private HttpHeaders framed(HttpHeaders headers, boolean described, boolean chunked) {
    List<String> lengths = headers.getAll(HttpHeaderNames.CONTENT_LENGTH);
    boolean counted = described && !chunked;
    if (counted) lengths.forEach(this::declare);
    if (lengths.size() <= (counted ? 1 : 0)
        && (described || !headers.contains(HttpHeaderNames.TRANSFER_ENCODING))) return headers;
    HttpHeaders copy = trusted(headers).copy().remove(HttpHeaderNames.CONTENT_LENGTH);
    if (counted) copy.set(HttpHeaderNames.CONTENT_LENGTH, declared);
    return described ? copy : copy.remove(HttpHeaderNames.TRANSFER_ENCODING);
  }

  private void writeByHooks(HeadWriter head, H message, HttpHeaders headers) {
    ByteBuf buffer = head.lend();
    try {
      if (lineHooked) encodeInitialLine(buffer, message);
      else writeStartLine(head, message);
      encodeHeaders(headers, buffer);
      head.copy(buffer);
    } catch (Exception failure) {
      throw failure instanceof EncoderException known ? known : new EncoderException(failure);
    }
  }

  /** Returns false for a repetition. */
  private boolean declare(Object value) {
    long length =
        value instanceof Integer number && number >= 0
            ? number
            : Syntax.contentLength(value.toString());
    if (declared == length) return false;
    if (declared != UNKNOWN) throw new IllegalArgumentException("Content-Length has two values");
    declared = length;
    return true;
  }

  private static DefaultHttpHeaders trusted(HttpHeaders headers) {
    if (headers instanceof DefaultHttpHeaders own && own.isTrusted()) return own;
    var checked = new DefaultHttpHeaders();
    headers
        .iteratorCharSequence()
        .forEachRemaining(field -> checked.add(field.getKey(), field.getValue()));
    return checked;
  }

  private void encodePiece(State body, Object message, HeadWriter pending, List<Object> out) {
    ReferenceCounted piece =
        message instanceof HttpContent content ? content.content() : (ReferenceCounted) message;
    long size =
        piece instanceof ByteBuf bytes ? bytes.readableBytes() : ((FileRegion) piece).count();
    if (body == State.DISCARDING) size = 0;
    if (body == State.PLAIN) count(size, message instanceof LastHttpContent);
    boolean chunk = body == State.CHUNKED && size > 0;
    if (chunk) pending.text(Long.toHexString(size)).endLine();
    if (size > MAX_COPIED_BYTES || (size > 0 && !(piece instanceof ByteBuf))) {
      if (!pending.isEmpty()) out.add(pending.take());
      out.add(piece.retain());
    } else if (size > 0) {
      pending.copy((ByteBuf) piece);
    }
    if (chunk) pending.endLine();
    if (!(message instanceof LastHttpContent last)) return;
    if (body == State.CHUNKED) writeTrailers(pending, trusted(last.trailingHeaders()));
    messageEnded();
  }

  /** A body that is wholly absent is let through: it may answer a HEAD that this has not seen. */
  private void count(long size, boolean last) {
    sent += size;
    if (declared == ABSENT && sent > 0)
      throw new IllegalArgumentException(
          "A request with a body needs Content-Length or Transfer-Encoding: chunked");
    if (declared >= 0 && (sent > declared || (last && sent > 0 && sent < declared))) {
      throw new IllegalArgumentException(
          "Content-Length is " + declared + ", but the body has " + sent + " bytes");
    }
  }

  private void writeTrailers(HeadWriter end, DefaultHttpHeaders trailers) {
    end.text("0").endLine();
    if (hooked && !trailers.isEmpty()) {
      ByteBuf buffer = end.lend();
      encodeHeaders(
          trailers
              .copy()
              .remove(HttpHeaderNames.CONTENT_LENGTH)
              .remove(HttpHeaderNames.TRANSFER_ENCODING),
          buffer);
      end.copy(buffer);
      end.endLine();
      return;
    }
    for (int i = 0; i < trailers.size(); i++) {
      if (!Syntax.isFraming(trailers.name(i))) end.field(trailers.name(i), trailers.value(i));
    }
    end.endLine();
  }
}
