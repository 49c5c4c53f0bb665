package io.eddy.handler.codec.http;

import io.eddy.buffer.ByteBuf;
import io.eddy.channel.ChannelHandlerContext;
import java.util.List;

/**
 * Decodes responses, and closes the connection after a malformed one. Alone it cannot know which
 * answer HEAD or CONNECT; {@link HttpClientCodec} does. It runs on its context's executor, and the
 * next handler owns each content.
 */
public class HttpResponseDecoder extends HttpObjectDecoder {
  final ResponseParser parser;
  private boolean cutShort;

  public HttpResponseDecoder() {
    this(new HttpDecoderConfig());
  }

  public HttpResponseDecoder(int maxInitialLineLength, int maxHeaderSize, int maxChunkSize) {
    this(HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize));
  }

  public HttpResponseDecoder(
      int maxInitialLineLength, int maxHeaderSize, int maxChunkSize, boolean validateHeaders) {
    this(
        HttpDecoderConfig.of(maxInitialLineLength, maxHeaderSize, maxChunkSize)
            .setValidateHeaders(validateHeaders));
  }

  public HttpResponseDecoder(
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

  public HttpResponseDecoder(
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

  public HttpResponseDecoder(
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

  @SuppressWarnings("this-escape") // The parser calls no hook before it has input.
  public HttpResponseDecoder(HttpDecoderConfig config) {
    super(config);
    parser = new ResponseParser(config, this);
  }

  @Override
  protected boolean isDecodingRequest() {
    return false;
  }

  @Override
  protected HttpMessage createMessage(String[] initialLine) throws Exception {
    return new DefaultHttpResponse(
        HttpVersion.valueOf(initialLine[0]),
        HttpResponseStatus.valueOf(Integer.parseInt(initialLine[1]), initialLine[2]),
        headersFactory);
  }

  @Override
  protected HttpMessage createInvalidMessage() {
    return ResponseParser.placeholder();
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, ByteBuf in, List<Object> out) throws Exception {
    if (parser.isSurplus(in.getByte(in.readerIndex()))) {
      // The response stands, but the connection is of no further use.
      parser.end();
      parser.broken = true;
    }
    parser.parse(in, out);
  }

  @Override
  protected int consumedInputBytes() {
    return parser.heldBytes();
  }

  @Override
  protected void decodeLast(ChannelHandlerContext ctx, ByteBuf in, List<Object> out)
      throws Exception {
    parser.endOfInput(!cutShort, out);
  }

  @Override
  protected boolean dropConsumedInput() {
    return parser.dropPartialHead();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) throws Exception {
    cutShort |= parser.isUntilClose();
    ctx.fireExceptionCaught(cause);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext ctx) throws Exception {
    super.channelReadComplete(ctx);
    if (parser.broken) ctx.close();
  }
}
