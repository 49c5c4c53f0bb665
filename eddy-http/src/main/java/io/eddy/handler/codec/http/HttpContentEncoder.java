package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelPromise;
import io.eddy.channel.embedded.EmbeddedChannel;
import io.eddy.handler.codec.EncoderException;
import io.eddy.handler.codec.MessageToMessageCodec;
import io.eddy.handler.codec.http.internal.BodyEncoder;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.Checks;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives responses the coding that a subclass chooses from each request's {@code Accept-Encoding}.
 * It runs on its context's executor, and releases each piece that it encodes.
 */
public abstract class HttpContentEncoder extends MessageToMessageCodec<HttpRequest, HttpObject> {
  /** A coding, and a channel whose outbound handlers apply it. Closing that ends the body. */
  public static final class Result {
    private final String targetContentEncoding;
    private final EmbeddedChannel contentEncoder;

    public Result(String targetContentEncoding, EmbeddedChannel contentEncoder) {
      this.targetContentEncoding = requireNonNull(targetContentEncoding, "targetContentEncoding");
      this.contentEncoder = requireNonNull(contentEncoder, "contentEncoder");
    }

    public String targetContentEncoding() {
      return targetContentEncoding;
    }

    public EmbeddedChannel contentEncoder() {
      return contentEncoder;
    }
  }

  private record Asked(HttpMethod method, String acceptEncoding) {
    boolean allowsBody(int code) {
      return !method.equals(HttpMethod.HEAD)
          && !method.equals(HttpMethod.CONNECT)
          && code >= 200
          && code != 204;
    }
  }

  private final int maxPipelineDepth;
  private final ArrayDeque<Asked> unanswered = new ArrayDeque<>(2);
  private @Nullable BodyEncoder body;

  /** It leaves the number of unanswered requests to the server's codec. */
  public HttpContentEncoder() {
    this(Integer.MAX_VALUE);
  }

  /** More unanswered requests than this close the connection. */
  public HttpContentEncoder(int maxPipelineDepth) {
    super(HttpRequest.class, HttpObject.class);
    this.maxPipelineDepth = Checks.positive(maxPipelineDepth, "maxPipelineDepth");
  }

  /**
   * Chooses the coding of a response that has a body, or returns null to leave it alone. The
   * response stays the caller's, who takes over the result's channel.
   */
  protected abstract @Nullable Result beginEncode(HttpResponse response, String acceptEncoding)
      throws Exception;

  /** Whether the 200 that this 304 stands for would have been encoded. */
  boolean wouldEncode(HttpResponse notModified, String acceptEncoding) {
    return false;
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, HttpRequest request, List<Object> out)
      throws Exception {
    if (unanswered.size() >= maxPipelineDepth) {
      ctx.close(); // Later responses would be paired with the wrong requests.
      throw new IllegalStateException("More than " + maxPipelineDepth + " requests are unanswered");
    }
    List<String> accepted = request.headers().getAll(HttpHeaderNames.ACCEPT_ENCODING);
    boolean plain = accepted.isEmpty() || request.protocolVersion().equals(HTTP_1_0);
    unanswered.add(new Asked(request.method(), plain ? "identity" : String.join(",", accepted)));
    out.add(ReferenceCountUtil.retain(request));
  }

  @Override
  public boolean acceptOutboundMessage(Object message) throws Exception {
    return message instanceof HttpResponse || (body != null && message instanceof HttpContent);
  }

  @Override
  public void write(ChannelHandlerContext ctx, Object message, ChannelPromise promise)
      throws Exception {
    if (body == null || message instanceof HttpObject) {
      super.write(ctx, message, promise);
    } else if (message instanceof ByteBuf bytes) {
      super.write(ctx, new DefaultHttpContent(bytes), promise);
    } else {
      ReferenceCountUtil.release(message);
      ctx.close();
      throw new EncoderException(
          message.getClass().getName()
              + " cannot be compressed. Write buffers through a ChunkedWriteHandler placed after the compressor, or set Content-Encoding: identity");
    }
  }

  @Override
  protected void encode(ChannelHandlerContext ctx, HttpObject message, List<Object> out)
      throws Exception {
    if (message instanceof HttpResponse response) out.add(begin(response));
    if (body == null || !(message instanceof HttpContent content)) return;
    try {
      out.add(encode(content));
    } catch (Exception failure) {
      ctx.close(); // The body would otherwise look whole without this piece, or never end.
      throw failure;
    }
  }

  private Object begin(HttpResponse response) throws Exception {
    Asked asked = response.status().isInterim() ? null : unanswered.poll();
    int code = response.status().code();
    end();
    if (asked == null || !asked.allowsBody(code) || response.protocolVersion().equals(HTTP_1_0))
      return ReferenceCountUtil.retain(response);
    if (code == 304 && wouldEncode(response, asked.acceptEncoding)) return notModified(response);
    boolean empty =
        code == 304 || (response instanceof LastHttpContent full && !full.content().isReadable());
    Result coding = empty ? null : beginEncode(response, asked.acceptEncoding);
    if (coding == null) return ReferenceCountUtil.retain(response);
    body = new BodyEncoder(coding.contentEncoder);
    HttpHeaders headers =
        varied(response).set(HttpHeaderNames.CONTENT_ENCODING, coding.targetContentEncoding);
    if (response instanceof LastHttpContent full) {
      var whole =
          new DefaultFullHttpResponse(
              response.protocolVersion(),
              response.status(),
              encode(full.content(), true),
              headers,
              full.trailingHeaders());
      if (!HttpUtil.isTransferEncodingChunked(whole))
        HttpUtil.setContentLength(whole, whole.content().readableBytes());
      return whole;
    }
    var head = new DefaultHttpResponse(response.protocolVersion(), response.status(), headers);
    HttpUtil.setTransferEncodingChunked(head, true);
    return head;
  }

  /** A copy, as the caller may send the same headers to other clients. */
  private static HttpHeaders varied(HttpResponse response) {
    HttpHeaders headers = new DefaultHttpHeaders(false).add(response.headers());
    if (!headers.containsValue(HttpHeaderNames.VARY, HttpHeaderNames.ACCEPT_ENCODING, true))
      headers.add(HttpHeaderNames.VARY, HttpHeaderNames.ACCEPT_ENCODING);
    String tag = headers.get(HttpHeaderNames.ETAG);
    if (tag != null && tag.startsWith("\""))
      headers.set(HttpHeaderNames.ETAG, "W/" + tag); // A strong tag promises the same bytes.
    return headers;
  }

  /** It must have the Vary and the ETag that its 200 would, and cannot know that one's length. */
  private static HttpResponse notModified(HttpResponse response) {
    HttpHeaders headers = varied(response).remove(HttpHeaderNames.CONTENT_LENGTH);
    HttpVersion version = response.protocolVersion();
    return response instanceof LastHttpContent
        ? new DefaultFullHttpResponse(
            version, response.status(), Unpooled.EMPTY_BUFFER, headers, EmptyHttpHeaders.INSTANCE)
        : new DefaultHttpResponse(version, response.status(), headers);
  }

  /** It makes a content of its own, as a framework's may refuse {@code replace}. */
  private HttpContent encode(HttpContent content) {
    if (content.decoderResult().isFailure()) {
      end(); // A checksum would vouch for a body that is not whole.
      return content.retain();
    }
    return content instanceof LastHttpContent last
        ? new DefaultLastHttpContent(encode(last.content(), true), last.trailingHeaders())
        : new DefaultHttpContent(encode(content.content(), false));
  }

  private ByteBuf encode(ByteBuf piece, boolean last) {
    try {
      return requireNonNull(body).encode(piece, last);
    } finally {
      if (last) end();
    }
  }

  private void end() {
    if (body != null) body.abandon();
    body = null;
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    end();
  }
}
