package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.MessageToMessageDecoder;
import io.eddy.handler.codec.http.internal.BodyDecoder;
import io.eddy.handler.codec.http.internal.ContentCodings;
import io.eddy.util.ReferenceCountUtil;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Undoes the codings of bodies, passing each piece on before it makes the next. A corrupt or
 * oversized body closes the connection: a request is answered with 400 or 413, and a response ends
 * in a content with a failed result. It runs on its context's executor, and releases each coded
 * piece. The next handler owns the decoded ones.
 */
public abstract class HttpContentDecoder extends MessageToMessageDecoder<HttpObject> {
  private static final int MOST_CODINGS = 5;
  private static final String IDENTITY = "identity";

  /** Set once the handler is in a pipeline. */
  protected @Nullable ChannelHandlerContext ctx;

  private final long maxDecodedBytes;
  private @Nullable HttpMessage head;
  private @Nullable BodyDecoder body;
  private boolean failed;
  private boolean starved;

  /** A body may decode to 1 GiB. */
  public HttpContentDecoder() {
    this(ContentCodings.MAX_INFLATED_BYTES);
  }

  HttpContentDecoder(long maxDecodedBytes) {
    super(HttpObject.class);
    this.maxDecodedBytes = maxDecodedBytes;
  }

  /**
   * A channel whose inbound handlers undo this coding, or null to leave it. It is called for each
   * of a message's codings, last first, or with "identity" if there is none. This takes it over.
   */
  protected abstract @Nullable EmbeddedChannel newContentDecoder(String contentEncoding)
      throws Exception;

  /** What {@code Content-Encoding} says once this coding is undone. Default: "identity". */
  protected String getTargetContentEncoding(String contentEncoding) throws Exception {
    return IDENTITY;
  }

  final boolean isInResponse() {
    return head instanceof HttpResponse;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext ctx) throws Exception {
    this.ctx = ctx;
  }

  /** Decoded pieces are fired at once, as {@code out} would hold all that one read inflates to. */
  @Override
  protected void decode(ChannelHandlerContext ctx, HttpObject message, List<Object> out)
      throws Exception {
    if (failed) return;
    if (message instanceof HttpMessage start && begin(ctx, start)) {
      fire(ctx, start instanceof HttpContent ? headOf(start) : start);
    } else if (body == null || !(message instanceof HttpContent)) {
      starved = false;
      out.add(ReferenceCountUtil.retain(message));
      return;
    }
    if (body != null && message instanceof HttpContent content) decode(ctx, body, content);
  }

  private boolean begin(ChannelHandlerContext ctx, HttpMessage message) throws Exception {
    end();
    head = message;
    List<EmbeddedChannel> layers = new ArrayList<>(0);
    try {
      boolean reachable = takeCodings(message, HttpHeaderNames.TRANSFER_ENCODING, layers);
      // A range of a compressed body cannot be inflated by itself.
      if (reachable && !message.headers().contains(HttpHeaderNames.CONTENT_RANGE))
        takeCodings(message, HttpHeaderNames.CONTENT_ENCODING, layers);
    } catch (Throwable failure) {
      layers.forEach(EmbeddedChannel::close);
      head = null;
      throw failure;
    }
    if (layers.isEmpty()) {
      head = null;
      return false;
    }
    if (HttpUtil.isContentLengthSet(message)) HttpUtil.setTransferEncodingChunked(message, true);
    body = new BodyDecoder(layers, maxDecodedBytes, this::tooLong, piece -> passOn(ctx, piece));
    return true;
  }

  /** Moves the codings that it can undo out of a field. Returns whether none is left there. */
  private boolean takeCodings(HttpMessage message, CharSequence field, List<EmbeddedChannel> layers)
      throws Exception {
    boolean ofContent = HttpHeaderNames.CONTENT_ENCODING.contentEquals(field);
    List<String> codings = Syntax.elements(message.headers(), field);
    boolean chunked = codings.removeIf(MessageParser::isChunked);
    codings.removeIf(IDENTITY::equalsIgnoreCase);
    if (codings.isEmpty() && ofContent && layers.isEmpty()) codings.add(IDENTITY);
    List<String> targets = new ArrayList<>(0);
    while (!codings.isEmpty() && layers.size() < MOST_CODINGS) {
      EmbeddedChannel layer = newContentDecoder(codings.getLast());
      if (layer == null) break;
      layers.add(layer);
      String undone = codings.removeLast();
      targets.addFirst(ofContent ? getTargetContentEncoding(undone) : IDENTITY);
    }
    boolean all = codings.isEmpty();
    if (targets.isEmpty()) return all;
    targets.removeIf(IDENTITY::equalsIgnoreCase);
    codings.addAll(targets);
    if (chunked) codings.add("chunked");
    if (codings.isEmpty()) message.headers().remove(field);
    else message.headers().set(field, String.join(", ", codings));
    return all;
  }

  private static HttpMessage headOf(HttpMessage full) {
    HttpMessage head =
        full instanceof HttpRequest request
            ? new DefaultHttpRequest(
                full.protocolVersion(), request.method(), request.uri(), full.headers())
            : new DefaultHttpResponse(
                full.protocolVersion(), ((HttpResponse) full).status(), full.headers());
    head.setDecoderResult(full.decoderResult());
    if (head instanceof DefaultHttpRequest request) request.takePlaceOf(full);
    return head;
  }

  private void decode(ChannelHandlerContext ctx, BodyDecoder decoder, HttpContent content) {
    if (content.decoderResult().isFailure()) {
      end();
      fire(ctx, content.retain());
      return;
    }
    starved = true;
    Throwable cause = decoder.decode(content.content(), content instanceof LastHttpContent);
    if (cause != null) {
      fail(ctx, cause);
    } else if (body == decoder && content instanceof LastHttpContent last) {
      end();
      fire(ctx, new DefaultLastHttpContent(Unpooled.EMPTY_BUFFER, last.trailingHeaders()));
    }
  }

  private void passOn(ChannelHandlerContext ctx, ByteBuf piece) {
    boolean active = ctx.channel().isActive();
    fire(ctx, new DefaultHttpContent(piece));
    if (active && !ctx.channel().isActive()) stop(); // Its receiver wants no more.
  }

  private Exception tooLong() {
    return new TooLongHttpContentException(
        "The inflated body exceeds " + maxDecodedBytes + " bytes");
  }

  private void fail(ChannelHandlerContext ctx, Throwable cause) {
    HttpMessage message = head;
    end();
    failed = true;
    if (message instanceof HttpRequest request) {
      Exchanges.refuse(ctx, request, cause);
    } else {
      fire(ctx, DefaultHttpContent.failed(cause));
      ctx.close();
    }
  }

  private void fire(ChannelHandlerContext ctx, Object message) {
    starved = false;
    ctx.fireChannelRead(message);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    if (starved && !ctx.channel().config().isAutoRead()) ctx.read();
    starved = false;
    ctx.fireChannelReadComplete();
  }

  private void end() {
    if (body != null) body.abandon();
    body = null;
    head = null;
  }

  /** The rest of a body that was being decoded is of no use to anyone. */
  private void stop() {
    failed |= body != null;
    end();
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    stop();
  }
}
