package io.eddy.handler.codec.http2;

import io.eddy.channel.ChannelHandlerContext;

/** Decides which pushes a client accepts. One that fails any test is reset. */
public interface Http2PromisedRequestVerifier {
  Http2PromisedRequestVerifier ALWAYS_VERIFY =
      new Http2PromisedRequestVerifier() {
        @Override
        public boolean isAuthoritative(ChannelHandlerContext ctx, Http2Headers headers) {
          return true;
        }

        @Override
        public boolean isCacheable(Http2Headers headers) {
          return true;
        }

        @Override
        public boolean isSafe(Http2Headers headers) {
          return true;
        }
      };

  /** Whether this server may answer for the promised request's {@code :authority}. */
  boolean isAuthoritative(ChannelHandlerContext ctx, Http2Headers headers);

  /** Whether a response to the promised request may be cached, as RFC 9113 requires of a push. */
  boolean isCacheable(Http2Headers headers);

  /** Whether the promised request's method is read-only, as RFC 9113 requires of a push. */
  boolean isSafe(Http2Headers headers);
}
