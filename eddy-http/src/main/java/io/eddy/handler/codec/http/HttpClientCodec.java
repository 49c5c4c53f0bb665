package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.CombinedChannelDuplexHandler;
import io.eddy.handler.codec.PrematureChannelClosureException;
import java.util.List;

/**
 * Encodes requests and decodes their responses. After a 101, or a successful CONNECT, input is
 * passed on as bytes. It runs on its context's executor, and releases what it encodes. The next
 * handler owns what it decodes.
 *
 * {@snippet :
 * pipeline.addLast(new HttpClientCodec(), new HttpObjectAggregator(1 << 20), handler);
 * var request = new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/");
 * request.headers().set(HttpHeaderNames.HOST, "localhost");
 * channel.writeAndFlush(request); // the handler gets a FullHttpResponse
 * }
 */
public final class HttpClientCodec
    extends CombinedChannelDuplexHandler<HttpResponseDecoder, HttpRequestEncoder>
    implements HttpClientUpgradeHandler.SourceCodec {
  private final boolean failOnMissingResponse;
  private boolean upgraded;

  /** Uses the default limits, which {@link HttpDecoderConfig} lists. */
  public HttpClientCodec() {
    this(new HttpDecoderConfig(), false, false);
  }

  public HttpClientCodec(int maxInitialLineLength, int maxHeaderSize, int maxChunkSize) {
    this(maxInitialLineLength, maxHeaderSize, maxChunkSize, false);
  }

  public HttpClientCodec(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean failOnMissingResponse) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize),
        false,
        failOnMissingResponse);
  }

  public HttpClientCodec(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean failOnMissingResponse,
      boolean validateHeaders) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders),
        false,
        failOnMissingResponse);
  }

  public HttpClientCodec(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean failOnMissingResponse,
      boolean validateHeaders,
      boolean parseHttpAfterConnectRequest) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders),
        parseHttpAfterConnectRequest,
        failOnMissingResponse);
  }

  public HttpClientCodec(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean failOnMissingResponse,
      boolean validateHeaders,
      int initialBufferSize) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders)
            .setInitialBufferSize(initialBufferSize),
        false,
        failOnMissingResponse);
  }

  public HttpClientCodec(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean failOnMissingResponse,
      boolean validateHeaders,
      int initialBufferSize,
      boolean parseHttpAfterConnectRequest) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders)
            .setInitialBufferSize(initialBufferSize),
        parseHttpAfterConnectRequest,
        failOnMissingResponse);
  }

  public HttpClientCodec(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean failOnMissingResponse,
      boolean validateHeaders,
      int initialBufferSize,
      boolean parseHttpAfterConnectRequest,
      boolean allowDuplicateContentLengths) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders)
            .setInitialBufferSize(initialBufferSize)
            .setAllowDuplicateContentLengths(allowDuplicateContentLengths),
        parseHttpAfterConnectRequest,
        failOnMissingResponse);
  }

  public HttpClientCodec(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean failOnMissingResponse,
      boolean validateHeaders,
      int initialBufferSize,
      boolean parseHttpAfterConnectRequest,
      boolean allowDuplicateContentLengths,
      boolean allowPartialChunks) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders)
            .setInitialBufferSize(initialBufferSize)
            .setAllowDuplicateContentLengths(allowDuplicateContentLengths)
            .setAllowPartialChunks(allowPartialChunks),
        parseHttpAfterConnectRequest,
        failOnMissingResponse);
  }

  /**
   * Sets everything.
   *
   * @param parseHttpAfterConnectRequest whether what follows a successful CONNECT is still HTTP
   * @param failOnMissingResponse whether a close with requests unanswered raises {@link
   *     PrematureChannelClosureException}
   */
  public HttpClientCodec(
      HttpDecoderConfig config,
      boolean parseHttpAfterConnectRequest,
      boolean failOnMissingResponse) {
    this.failOnMissingResponse = failOnMissingResponse;
    init(new Decoder(config), new Encoder());
    inboundHandler().parser.httpAfterConnect = parseHttpAfterConnectRequest;
  }

  @Override
  public void prepareUpgradeFrom(ChannelHandlerContext ctx) {
    upgraded = true;
    inboundHandler().parser.tunnel();
  }

  @Override
  public void upgradeFrom(ChannelHandlerContext ctx) {
    ctx.pipeline().remove(this);
  }

  public void setSingleDecode(boolean singleDecode) {
    inboundHandler().setSingleDecode(singleDecode);
  }

  public boolean isSingleDecode() {
    return inboundHandler().isSingleDecode();
  }

  private final class Encoder extends HttpRequestEncoder {

    @Override
    public boolean acceptOutboundMessage(Object message) throws Exception {
      return !upgraded && super.acceptOutboundMessage(message);
    }

    @Override
    protected void encode(ChannelHandlerContext ctx, Object message, List<Object> out)
        throws Exception {
      super.encode(ctx, message, out);
      if (message instanceof HttpRequest request)
        inboundHandler().parser.asked.add(request.method());
    }
  }

  private final class Decoder extends HttpResponseDecoder {
    Decoder(HttpDecoderConfig config) {
      super(config);
    }

    @Override
    protected void decodeLast(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
        throws Exception {
      int missing = parser.asked.size() + (parser.isInDelimitedBody() ? 1 : 0);
      super.decodeLast(ctx, in, out);
      parser.asked.clear();
      if (failOnMissingResponse && missing > 0)
        throw new PrematureChannelClosureException(
            "The connection ended with " + missing + " requests unanswered");
    }
  }
}
