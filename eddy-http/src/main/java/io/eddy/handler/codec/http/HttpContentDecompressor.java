package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBufUtil;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.handler.codec.DecoderException;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.Checks;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.DataFormatException;
import org.jspecify.annotations.Nullable;

/**
 * Inflates gzip and deflate bodies in constant memory, passing each piece on before it makes the
 * next. A corrupt or oversized body closes the connection: a request is answered with 400 or 413,
 * and a response ends in a content with a failed result. It runs on its context's executor, and
 * releases each compressed piece. The next handler owns the inflated ones.
 */
@SuppressWarnings("ReferenceEquality") // A list of layers stands for one body.
public class HttpContentDecompressor extends ChannelInboundHandlerAdapter {
  private static final int PIECE = 16 << 10;
  private static final int MOST_CODINGS = 5;

  private final boolean strict;
  private final int pieceSize;
  private final long maxInflatedBytes;
  private @Nullable HttpMessage head;

  /** The codings of the body that is being inflated, outermost first. */
  private @Nullable List<Inflation> inflation;

  private long inflated;
  private boolean failed;
  private boolean starved;

  public HttpContentDecompressor() {
    this(false);
  }

  public HttpContentDecompressor(int maxAllocation) {
    this(false, maxAllocation);
  }

  public HttpContentDecompressor(boolean strict) {
    this(strict, 0);
  }

  public HttpContentDecompressor(boolean strict, int maxAllocation) {
    this(strict, maxAllocation, 1L << 30);
  }

  /**
   * Sets every limit.
   *
   * @param strict whether "deflate" must have its zlib wrapper
   * @param maxAllocation a ceiling on each piece, or 0; none exceeds 16 KiB anyway
   * @param maxInflatedBytes the most that one body may inflate to. Default: 1 GiB
   */
  public HttpContentDecompressor(boolean strict, int maxAllocation, long maxInflatedBytes) {
    this.strict = strict;
    this.pieceSize =
        Checks.notNegative(maxAllocation, "maxAllocation") == 0
            ? PIECE
            : Math.min(PIECE, maxAllocation);
    this.maxInflatedBytes = Checks.positive(maxInflatedBytes, "maxInflatedBytes");
  }

  @Override
  public void channelRead(ChannelHandlerContext ctx, Object message) throws Exception {
    if (!failed && message instanceof HttpMessage start && begin(start))
      fire(ctx, start instanceof HttpContent ? headOf(start) : start);
    else if (!failed && (inflation == null || !(message instanceof HttpContent))) {
      fire(ctx, message);
      return;
    }
    try {
      if (inflation != null && message instanceof HttpContent content)
        inflate(ctx, inflation, content);
    } catch (DataFormatException corrupt) {
      fail(
          ctx,
          new DecoderException("The compressed body is corrupt: " + corrupt.getMessage(), corrupt));
    } finally {
      if (failed || message instanceof HttpContent) ReferenceCountUtil.release(message);
    }
  }

  private boolean begin(HttpMessage message) {
    end();
    List<Inflation> layers = new ArrayList<>(0);
    boolean reachable = takeCodings(message, HttpHeaderNames.TRANSFER_ENCODING, layers);
    // A range of a compressed body cannot be inflated by itself.
    if (reachable && !message.headers().contains(HttpHeaderNames.CONTENT_RANGE))
      takeCodings(message, HttpHeaderNames.CONTENT_ENCODING, layers);
    if (layers.isEmpty()) return false;
    if (HttpUtil.isContentLengthSet(message)) HttpUtil.setTransferEncodingChunked(message, true);
    head = message;
    inflation = layers;
    inflated = 0;
    return true;
  }

  /** Moves the codings that it can undo out of a field. Returns whether none is left there. */
  private boolean takeCodings(HttpMessage message, CharSequence field, List<Inflation> layers) {
    if (!message.headers().contains(field)) return true;
    List<String> codings = Syntax.elements(message.headers(), field);
    boolean chunked = codings.removeIf(MessageParser::isChunked);
    codings.removeIf(HttpHeaderValues.IDENTITY::contentEqualsIgnoreCase);
    int before = layers.size();
    while (!codings.isEmpty() && layers.size() < MOST_CODINGS) {
      String coding = codings.getLast().toLowerCase(Locale.ROOT);
      boolean gzip = coding.equals("gzip") || coding.equals("x-gzip");
      if (!gzip && !coding.equals("deflate") && !coding.equals("x-deflate")) break;
      layers.add(new Inflation(gzip, strict, message instanceof HttpResponse));
      codings.removeLast();
    }
    boolean all = codings.isEmpty();
    if (layers.size() == before) return all;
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

  private void inflate(ChannelHandlerContext ctx, List<Inflation> body, HttpContent content)
      throws DataFormatException {
    if (content.decoderResult().isFailure()) {
      end();
      fire(ctx, content.retain());
      return;
    }
    starved = true;
    inflate(ctx, body, 0, ByteBuffer.wrap(ByteBufUtil.getBytes(content.content())));
    if (inflation != body || !(content instanceof LastHttpContent last)) return;
    if (!body.stream().allMatch(Inflation::isComplete))
      throw new DataFormatException("it ends too early");
    end();
    fire(ctx, new DefaultLastHttpContent(Unpooled.EMPTY_BUFFER, last.trailingHeaders()));
  }

  /** Passes each piece to the next layer, or from the last one to the pipeline. */
  private void inflate(ChannelHandlerContext ctx, List<Inflation> body, int layer, ByteBuffer in)
      throws DataFormatException {
    byte[] piece = new byte[pieceSize];
    for (int count; inflation == body && (count = body.get(layer).inflate(in, piece)) > 0; ) {
      inflated += count;
      if (inflated > maxInflatedBytes) {
        fail(
            ctx,
            new TooLongHttpContentException(
                "The inflated body exceeds " + maxInflatedBytes + " bytes"));
      } else if (layer + 1 < body.size()) {
        inflate(ctx, body, layer + 1, ByteBuffer.wrap(piece, 0, count));
      } else {
        boolean active = ctx.channel().isActive();
        fire(ctx, new DefaultHttpContent(Unpooled.copiedBuffer(piece, 0, count)));
        if (active && !ctx.channel().isActive()) end(); // Its receiver wants no more.
      }
    }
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
    if (inflation != null) inflation.forEach(Inflation::close);
    inflation = null;
    head = null;
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    failed |= inflation != null;
    end();
  }
}
