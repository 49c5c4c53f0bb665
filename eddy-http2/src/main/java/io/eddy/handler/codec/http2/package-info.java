/**
 * HTTP/2, as RFC 9113 defines it. There are two ways to use it:
 *
 * <ul>
 *   <li>Streams as channels: {@link io.eddy.handler.codec.http2.Http2FrameCodecBuilder}, followed
 *       by a {@link io.eddy.handler.codec.http2.Http2MultiplexHandler}. Most programs want this.
 *   <li>The connection API, on which that is built: a {@link
 *       io.eddy.handler.codec.http2.Http2ConnectionHandler} calls a listener for each frame, and
 *       has an encoder to write them.
 * </ul>
 *
 * <p>Unless a type says otherwise, only the connection's loop may use it. A buffer that is passed
 * to a listener is lent for that call. A buffer that is passed to a write is taken over, even if
 * the write fails. A count of padding includes the byte that gives its length, and so is 0 to 256.
 */
package io.eddy.handler.codec.http2;
