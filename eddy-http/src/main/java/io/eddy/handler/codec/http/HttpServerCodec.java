package io.eddy.handler.codec.http;

import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.CombinedChannelDuplexHandler;
import io.eddy.util.internal.Checks;

/**
 * Decodes requests and encodes their responses, which must be written in the same order.
 *
 * {@snippet :
 * pipeline.addLast(new HttpServerCodec(), new HttpServerKeepAliveHandler());
 * pipeline.addLast(new HttpObjectAggregator(1 << 20));
 * pipeline.addLast(new SimpleChannelInboundHandler<FullHttpRequest>() {
 *   protected void channelRead0(ChannelHandlerContext ctx, FullHttpRequest request) {
 *     var status = request.decoderResult().isSuccess()
 *         ? HttpResponseStatus.OK : HttpResponseStatus.BAD_REQUEST;
 *     var response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status);
 *     HttpUtil.setContentLength(response, 0);
 *     ctx.writeAndFlush(response);
 *   }
 * });
 * }
 *
 * <p>It runs on its context's executor, and releases what it encodes. The next handler owns what it
 * decodes.
 *
 * <p>A malformed request reaches the handlers with a failed {@code decoderResult()}. Unless they
 * answer with a 4xx or 5xx within 2 s, and before they close, this does so in their place. Either
 * way it then closes the connection. While too many requests are unanswered, further ones wait.
 */
public final class HttpServerCodec
    extends CombinedChannelDuplexHandler<HttpRequestDecoder, HttpResponseEncoder>
    implements HttpServerUpgradeHandler.SourceCodec {
  final Exchanges exchanges;

  /** Uses the default limits, which {@link HttpDecoderConfig} lists. */
  public HttpServerCodec() {
    this(new HttpDecoderConfig());
  }

  public HttpServerCodec(int maxInitialLineLength, int maxHeaderSize, int maxChunkSize) {
    this(HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize));
  }

  public HttpServerCodec(
      int maxInitialLineLength, int maxHeaderSize, int maxChunkSize, boolean validateHeaders) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders));
  }

  public HttpServerCodec(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean validateHeaders,
      int initialBufferSize) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders)
            .setInitialBufferSize(initialBufferSize));
  }

  public HttpServerCodec(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean validateHeaders,
      int initialBufferSize,
      boolean allowDuplicateContentLengths) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders)
            .setInitialBufferSize(initialBufferSize)
            .setAllowDuplicateContentLengths(allowDuplicateContentLengths));
  }

  public HttpServerCodec(
      int maxInitialLineLength,
      int maxHeaderSize,
      int maxChunkSize,
      boolean validateHeaders,
      int initialBufferSize,
      boolean allowDuplicateContentLengths,
      boolean allowPartialChunks) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders)
            .setInitialBufferSize(initialBufferSize)
            .setAllowDuplicateContentLengths(allowDuplicateContentLengths)
            .setAllowPartialChunks(allowPartialChunks));
  }

  public HttpServerCodec(HttpDecoderConfig config) {
    this(config, 128);
  }

  /** Stops decoding while {@code maxPipelineDepth} requests are unanswered. The default is 128. */
  public HttpServerCodec(HttpDecoderConfig config, int maxPipelineDepth) {
    super(new HttpRequestDecoder(config), new HttpResponseEncoder());
    exchanges =
        Exchanges.join(
            inboundHandler(),
            outboundHandler(),
            Checks.positive(maxPipelineDepth, "maxPipelineDepth"));
  }

  @Override
  public void upgradeFrom(ChannelHandlerContext ctx) {
    ctx.pipeline().remove(this);
  }
}
