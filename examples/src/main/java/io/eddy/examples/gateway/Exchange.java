package io.eddy.examples.gateway;

import static io.eddy.handler.codec.http.HttpResponseStatus.BAD_GATEWAY;
import static io.eddy.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.eddy.handler.codec.http.HttpResponseStatus.GATEWAY_TIMEOUT;
import static io.eddy.handler.codec.http.HttpResponseStatus.NOT_IMPLEMENTED;
import static io.eddy.handler.codec.http.HttpResponseStatus.REQUEST_TIMEOUT;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_0;
import static io.eddy.handler.codec.http.HttpVersion.HTTP_1_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.Unpooled;
import io.eddy.handler.codec.http.DefaultHttpResponse;
import io.eddy.handler.codec.http.DefaultLastHttpContent;
import io.eddy.handler.codec.http.HttpContent;
import io.eddy.handler.codec.http.HttpHeaderNames;
import io.eddy.handler.codec.http.HttpHeaderValues;
import io.eddy.handler.codec.http.HttpMethod;
import io.eddy.handler.codec.http.HttpRequest;
import io.eddy.handler.codec.http.HttpResponse;
import io.eddy.handler.codec.http.HttpResponseStatus;
import io.eddy.handler.codec.http.HttpUtil;
import io.eddy.handler.codec.http.LastHttpContent;
import org.jspecify.annotations.Nullable;

/** One request and its response, as the client sees them. Either may end first. */
final class Exchange {
  private final ClientConnection client;
  private final HttpRequest request;
  private final boolean http10;
  private final UpstreamCall call;
  private @Nullable HttpResponse response;
  private @Nullable ResetOnClose guard;
  private boolean requestEnded;
  private boolean responseEnded;
  private boolean last;

  /** The client waits for a 100, or has run out of time, so its body may never come. */
  private boolean bodyWithheld;

  Exchange(ClientConnection client, HttpRequest request, Upstream upstream) {
    this.client = client;
    this.request = request;
    http10 = request.protocolVersion().equals(HTTP_1_0);
    last = !HttpUtil.isKeepAlive(request);
    bodyWithheld = HttpUtil.is100ContinueExpected(request) && Forwarding.hasBody(request);
    call =
        new UpstreamCall(
            this, upstream, Forwarding.request(request, client.channel, upstream.authority()));
  }

  void start() {
    if (request.method().equals(HttpMethod.CONNECT)) fail(NOT_IMPLEMENTED, "CONNECT is not served");
    else if (http10 || request.headers().contains(HttpHeaderNames.HOST)) call.start();
    else fail(BAD_REQUEST, "The request has no Host");
  }

  boolean isOver() {
    return responseEnded && (requestEnded || bodyWithheld);
  }

  /** Whether the upstream has sent its whole response. */
  boolean isAnswered() {
    return call.isAnswered();
  }

  boolean isLast() {
    return last;
  }

  void makeLast() {
    last = true;
  }

  void cancel() {
    call.end();
  }

  boolean takesBody() {
    return !requestEnded && call.isReady();
  }

  void upload(HttpContent piece) {
    bodyWithheld = false;
    requestEnded = piece instanceof LastHttpContent;
    call.send(Forwarding.content(piece, request));
    if (isOver()) call.end();
  }

  void resumeUpload() {
    client.advance();
  }

  void paceDownload() {
    call.setReading(client.channel.isWritable());
  }

  void interim(HttpResponse head) {
    if (head.status().code() == 100) bodyWithheld = false;
    if (http10) return; // It knows no interim responses.
    client.write(Forwarding.response(head));
    client.write(LastHttpContent.EMPTY_LAST_CONTENT);
  }

  void respond(HttpResponse head) {
    if (head.status().code() == 101
        && !(Forwarding.isWebSocket(request) && Forwarding.isWebSocket(head)))
      fail(BAD_GATEWAY, "The upstream switched to a protocol that was not asked for");
    else if (Forwarding.hasOtherCoding(head))
      fail(BAD_GATEWAY, "The upstream used a transfer coding other than chunked");
    else begin(head, Forwarding.response(head));
  }

  private void begin(HttpResponse received, HttpResponse head) {
    response = received;
    int code = head.status().code();
    if (Forwarding.hasBody(head, request) && !HttpUtil.isContentLengthSet(head)) {
      HttpUtil.setTransferEncodingChunked(head, true);
      // The codec sends HTTP/1.0 the body unchunked, and then closes.
      if (http10) guard = ResetOnClose.arm(client.channel);
      last |= http10;
    }
    // Closing tells the client to give up an upload that has been refused.
    last |= !requestEnded && Forwarding.hasBody(request) && (bodyWithheld || code >= 300);
    if (code != 101 && (last || http10))
      head.headers().set(HttpHeaderNames.CONNECTION, last ? "close" : "keep-alive");
    client.write(head);
  }

  void download(HttpContent piece) {
    HttpResponse head = requireNonNull(response);
    boolean end = piece instanceof LastHttpContent;
    if (end && guard != null) guard.disarm();
    client.write(Forwarding.content(piece, head));
    if (!end) return;
    responseEnded = true; // Only now, so that nothing can follow it from inside the write.
    int code = head.status().code();
    if (code == 101) call.handOver(client::tunnelTo);
    // An upload goes on after a success. After a refusal the rest is read and dropped, because
    // many clients look at no response until they have sent it all.
    else if (isOver() || code >= 300) call.end();
    client.advance();
  }

  /** Nothing has moved on the client's connection for the idle limit. */
  void stalled() {
    if (call.isUnderDeadline()) return;
    if (response != null) {
      client.giveUp();
      return;
    }
    boolean clientsFault = takesBody() && !bodyWithheld;
    bodyWithheld = true;
    if (clientsFault) fail(REQUEST_TIMEOUT, "The request's body stopped coming");
    else fail(GATEWAY_TIMEOUT, "The upstream stopped taking the request");
  }

  /** Answers in the upstream's place or, too late for that, leaves the response unfinished. */
  void fail(HttpResponseStatus status, String reason) {
    call.end();
    if (responseEnded) {
      client.advance();
    } else if (response != null) {
      client.close();
    } else {
      ByteBuf text = Unpooled.copiedBuffer(reason + "\n", UTF_8);
      var head = new DefaultHttpResponse(HTTP_1_1, status);
      head.headers().set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.TEXT_PLAIN);
      HttpUtil.setContentLength(head, text.readableBytes());
      begin(head, head);
      download(new DefaultLastHttpContent(text));
    }
  }
}
