package io.eddy.handler.codec.http;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.FileRegion;
import io.eddy.handler.codec.EncoderException;
import io.eddy.handler.codec.MessageToMessageCodec;
import io.eddy.util.ReferenceCountUtil;
import io.eddy.util.internal.Checks;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compresses responses with gzip or deflate, as each request's {@code Accept-Encoding} allows. To
 * exempt one, as a {@link FileRegion} must be, give it {@code Content-Encoding: identity}. It runs
 * on its context's executor, and releases each piece that it compresses.
 */
public class HttpContentCompressor extends MessageToMessageCodec<HttpRequest, Object> {
  private static final String IDENTITY = "identity";
  private static final Pattern PREFERENCE =
      Pattern.compile("([^; \\t]++)(?:[ \\t]*+;[ \\t]*+q=([01](?:\\.\\d{0,3})?))?");

  private final int level;
  private final ArrayDeque<String> codings = new ArrayDeque<>(2);
  private @Nullable Deflation deflation;

  public HttpContentCompressor() {
    this(6);
  }

  public HttpContentCompressor(int compressionLevel) {
    super(HttpRequest.class, Object.class);
    level = Checks.between(compressionLevel, 0, 9, "compressionLevel");
  }

  /** "gzip", "deflate", or null to leave the response alone. */
  protected @Nullable String determineEncoding(String acceptEncoding) {
    Map<String, Double> weights = new HashMap<>();
    for (String element : acceptEncoding.toLowerCase(Locale.ROOT).split(",", -1)) {
      Matcher preference = PREFERENCE.matcher(element.trim());
      if (preference.matches())
        weights.put(
            preference.group(1),
            preference.group(2) == null ? 1 : Double.parseDouble(preference.group(2)));
    }
    double others = weights.getOrDefault("*", 0.0);
    double gzip = weights.getOrDefault("gzip", others);
    double deflate = weights.getOrDefault("deflate", others);
    if (gzip == 0 && deflate == 0) return null;
    return gzip >= deflate ? "gzip" : "deflate";
  }

  @Override
  protected void decode(ChannelHandlerContext ctx, HttpRequest request, List<Object> out)
      throws Exception {
    boolean eligible =
        !request.method().equals(HttpMethod.HEAD)
            && !request.method().equals(HttpMethod.CONNECT)
            && !request.protocolVersion().equals(HTTP_1_0);
    String coding =
        eligible
            ? determineEncoding(
                String.join(",", request.headers().getAll(HttpHeaderNames.ACCEPT_ENCODING)))
            : null;
    codings.add(
        coding != null && (coding.equals("gzip") || coding.equals("deflate")) ? coding : IDENTITY);
    out.add(ReferenceCountUtil.retain(request));
  }

  @Override
  public boolean acceptOutboundMessage(Object message) throws Exception {
    return message instanceof HttpResponse || deflation != null;
  }

  @Override
  protected void encode(ChannelHandlerContext ctx, Object message, List<Object> out)
      throws Exception {
    if (message instanceof HttpResponse response) {
      out.add(begin(response));
      if (deflation != null && message instanceof HttpContent first) out.add(compress(first));
    } else if (message instanceof HttpContent content) {
      out.add(compress(content));
    } else if (message instanceof ByteBuf bytes) {
      out.add(new DefaultHttpContent(compress(bytes, false)));
    } else {
      ctx.close();
      throw new EncoderException(
          message.getClass().getName()
              + " cannot be compressed. Write buffers through a ChunkedWriteHandler placed after the compressor, or set Content-Encoding: identity");
    }
  }

  private Object begin(HttpResponse response) {
    String coding = response.status().isInterim() ? null : codings.poll();
    if (coding == null || coding.equals(IDENTITY) || !isCompressible(response))
      return ReferenceCountUtil.retain(response);
    end();
    if (response.status().code() == 304) return notModified(response);
    deflation = new Deflation(coding.equals("gzip"), level);
    HttpHeaders headers = varied(response).set(HttpHeaderNames.CONTENT_ENCODING, coding);
    if (response instanceof LastHttpContent full) {
      var whole =
          new DefaultFullHttpResponse(
              response.protocolVersion(),
              response.status(),
              compress(full.content(), true),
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
    HttpHeaders headers = response.headers().copy();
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

  private static boolean isCompressible(HttpResponse response) {
    int code = response.status().code();
    HttpHeaders headers = response.headers();
    if (code < 200 || (code >= 204 && code <= 206) || response.protocolVersion().equals(HTTP_1_0))
      return false;
    if (headers.contains(HttpHeaderNames.CONTENT_ENCODING)
        || headers.containsValue(
            HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_TRANSFORM, true)) return false;
    return code == 304
        || !(response instanceof LastHttpContent full)
        || full.content().isReadable();
  }

  /** It makes a content of its own, as a framework's may refuse {@code replace}. */
  private HttpContent compress(HttpContent content) {
    if (content.decoderResult().isFailure()) {
      end(); // A checksum would vouch for a body that is not whole.
      return content.retain();
    }
    return content instanceof LastHttpContent last
        ? new DefaultLastHttpContent(compress(last.content(), true), last.trailingHeaders())
        : new DefaultHttpContent(compress(content.content(), false));
  }

  private ByteBuf compress(ByteBuf piece, boolean last) {
    ByteBuf compressed = requireNonNull(deflation).compress(piece, last);
    if (last) end();
    return compressed;
  }

  private void end() {
    if (deflation != null) deflation.close();
    deflation = null;
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext ctx) throws Exception {
    end();
  }
}
