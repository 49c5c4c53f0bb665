package io.eddy.cli;

import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.ChannelFutureListener;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.DefaultFileRegion;
import io.eddy.channel.SimpleChannelInboundHandler;
import io.eddy.channel.socket.ChannelInputShutdownEvent;
import io.eddy.handler.codec.CodecException;
import io.eddy.handler.codec.http.DefaultFullHttpResponse;
import io.eddy.handler.codec.http.DefaultHttpResponse;
import io.eddy.handler.codec.http.EmptyHttpHeaders;
import io.eddy.handler.codec.http.FullHttpRequest;
import io.eddy.handler.codec.http.FullHttpResponse;
import io.eddy.handler.codec.http.HttpChunkedInput;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpHeaders;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.HttpVersion;
import io.eddy.handler.codec.http.LastHttpContent;
import io.eddy.handler.codec.http.QueryStringDecoder;
import io.eddy.handler.codec.http2.Http2Exception;
import io.eddy.handler.stream.ChunkedNioFile;
import io.eddy.handler.timeout.IdleStateEvent;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.time.Instant;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Answers the requests of a connection or stream, each once the answer before it is sent. It waits
 * for the disk, so it must not run on a loop.
 */
final class FileHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
  /** A body up to this size is cheaper to send with its head than by a transfer of its own. */
  private static final int SMALL = 16 << 10;

  private final Site site;
  private final boolean zeroCopy;

  /** The codec's limit on pipelining bounds this. Only the heads are used. */
  private final ArrayDeque<HttpRequest> waiting = new ArrayDeque<>(2);

  private boolean sending;
  private boolean inputEnded;

  FileHandler(Site site, boolean zeroCopy) {
    this.site = site;
    this.zeroCopy = zeroCopy;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext ctx, FullHttpRequest request) {
    if (request.decoderResult().isSuccess()) waiting.add(request);
    else inputEnded = true; // The codec answers it at the close.
    answerWaiting(ctx);
  }

  private void answerWaiting(ChannelHandlerContext ctx) {
    while (!sending && !waiting.isEmpty() && ctx.channel().isActive()) {
      try {
        answer(ctx, waiting.remove());
      } catch (AccessDeniedException _) {
        finish(ctx, plain(HttpResponseStatus.FORBIDDEN));
      } catch (IllegalArgumentException _) {
        finish(ctx, plain(HttpResponseStatus.BAD_REQUEST));
      } catch (IOException _) {
        finish(ctx, plain(HttpResponseStatus.INTERNAL_SERVER_ERROR));
      }
    }
    if (inputEnded && !sending) ctx.close();
  }

  private void answer(ChannelHandlerContext ctx, HttpRequest request) throws IOException {
    if (!request.protocolVersion().equals(HttpVersion.HTTP_1_0)
        && !request.headers().contains(HttpHeaderNames.HOST))
      throw new IllegalArgumentException("RFC 9112 section 3.2 requires a Host");
    if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
      FullHttpResponse refusal = plain(HttpResponseStatus.METHOD_NOT_ALLOWED);
      refusal.headers().set(HttpHeaderNames.ALLOW, "GET, HEAD");
      finish(ctx, refusal);
      return;
    }
    QueryStringDecoder target = targetOf(request.uri());
    String path = target.rawPath().isEmpty() ? "/" : target.path();
    if (path.endsWith("/")) path += "index.html";
    Site.Entry entry = find(path);
    if (entry != null && entry.attributes().isRegularFile()) {
      send(ctx, request, entry, MediaTypes.of(path));
    } else if (entry != null && entry.attributes().isDirectory() && !target.path().endsWith("/")) {
      // Relative, so that no path can make it point at another host.
      String name = target.rawPath().substring(target.rawPath().lastIndexOf('/') + 1);
      FullHttpResponse redirect = plain(HttpResponseStatus.MOVED_PERMANENTLY);
      redirect
          .headers()
          .set(
              HttpHeaderNames.LOCATION,
              "./" + name + '/' + (target.rawQuery().isEmpty() ? "" : '?' + target.rawQuery()));
      finish(ctx, redirect);
    } else {
      finish(ctx, plain(HttpResponseStatus.NOT_FOUND));
    }
  }

  private static QueryStringDecoder targetOf(String uri) {
    if (uri.startsWith("/")) return new QueryStringDecoder(uri);
    URI url = URI.create(uri);
    if (!url.isAbsolute() || url.isOpaque())
      throw new IllegalArgumentException("The target is neither a path nor a URL");
    return new QueryStringDecoder(url);
  }

  private Site.@Nullable Entry find(String path) throws IOException {
    try {
      return site.find(path);
    } catch (FileSystemException _) {
      return null; // Telling the reasons apart would show what lies behind a link.
    }
  }

  private void send(ChannelHandlerContext ctx, HttpRequest request, Site.Entry entry, String type)
      throws IOException {
    long size = entry.attributes().size();
    Instant modified = entry.attributes().lastModifiedTime().toInstant();
    String tag = "\"" + size + '-' + modified.getEpochSecond() + '.' + modified.getNano() + '"';
    Selection part = Selection.of(request, size, tag, modified);
    HttpResponse head = new DefaultHttpResponse(HTTP_1_1, part.status());
    HttpHeaders headers =
        head.headers()
            .set(HttpHeaderNames.DATE, Instant.now())
            .set(HttpHeaderNames.ETAG, tag)
            .set(HttpHeaderNames.LAST_MODIFIED, modified)
            .set(HttpHeaderNames.ACCEPT_RANGES, HttpHeaderValues.BYTES);
    int code = part.status().code();
    if (code != 304) HttpUtil.setContentLength(head, part.length());
    if (code < 300)
      headers.set(HttpHeaderNames.CONTENT_TYPE, type).set("x-content-type-options", "nosniff");
    if (code == 206)
      headers.set(
          HttpHeaderNames.CONTENT_RANGE,
          "bytes " + part.offset() + '-' + (part.offset() + part.length() - 1) + '/' + size);
    if (code == 416) headers.set(HttpHeaderNames.CONTENT_RANGE, "bytes */" + size);
    boolean bodiless = part.length() == 0 || request.method().equals(HttpMethod.HEAD);
    if (bodiless || part.length() <= SMALL) {
      ByteBuf body = bodiless ? Unpooled.EMPTY_BUFFER : read(entry, part);
      finish(
          ctx,
          new DefaultFullHttpResponse(
              HTTP_1_1, part.status(), body, headers, EmptyHttpHeaders.INSTANCE));
    } else {
      transfer(ctx, head, site.open(entry), part);
    }
  }

  private ByteBuf read(Site.Entry entry, Selection part) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate((int) part.length());
    try (FileChannel file = site.open(entry)) {
      while (bytes.hasRemaining()) {
        if (file.read(bytes, part.offset() + bytes.position()) < 0)
          throw new IOException("The file has shrunk");
      }
    }
    return Unpooled.wrappedBuffer(bytes.array());
  }

  private void transfer(
      ChannelHandlerContext ctx, HttpResponse head, FileChannel file, Selection part)
      throws IOException {
    ctx.write(head);
    if (zeroCopy) {
      ctx.write(new DefaultFileRegion(file, part.offset(), part.length()))
          .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
      finish(ctx, LastHttpContent.EMPTY_LAST_CONTENT);
    } else {
      finish(
          ctx, new HttpChunkedInput(new ChunkedNioFile(file, part.offset(), part.length(), SMALL)));
    }
  }

  private void finish(ChannelHandlerContext ctx, Object last) {
    sending = true;
    ctx.writeAndFlush(last)
        .addListener(sent -> {
          sending = false;
          if (sent.isSuccess()) answerWaiting(ctx);
          else ctx.close();
        });
  }

  private static FullHttpResponse plain(HttpResponseStatus status) {
    var response =
        new DefaultFullHttpResponse(HTTP_1_1, status, Unpooled.copiedBuffer(status + "\n", UTF_8));
    response
        .headers()
        .set(HttpHeaderNames.DATE, Instant.now())
        .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_PLAIN)
        .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes());
    return response;
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext ctx, Object event) {
    if (event instanceof IdleStateEvent) ctx.close();
    if (event instanceof ChannelInputShutdownEvent) {
      inputEnded = true;
      answerWaiting(ctx);
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    closeAfter(ctx, cause);
  }

  /** A client that resets its connection, or breaks a protocol, is nothing to report. */
  static void closeAfter(ChannelHandlerContext ctx, Throwable cause) {
    if (!(cause instanceof IOException
        || cause instanceof CodecException
        || cause instanceof Http2Exception)) ctx.fireExceptionCaught(cause);
    ctx.close();
  }
}
