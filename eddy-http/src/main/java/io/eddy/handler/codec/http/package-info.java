/**
 * HTTP/1.1, for servers and clients.
 *
 * <p>Put an {@link HttpServerCodec} or an {@link HttpClientCodec} in the pipeline. It yields each
 * message in parts: a head ({@link HttpRequest} or {@link HttpResponse}), any number of {@link
 * HttpContent}s, and a {@link LastHttpContent}. To get whole messages instead, as {@link
 * FullHttpRequest} or {@link FullHttpResponse}, add an {@link HttpObjectAggregator} after it. You
 * may write in either form.
 *
 * <p>Contents and full messages are reference-counted, and whoever receives one releases it.
 */
package io.eddy.handler.codec.http;
