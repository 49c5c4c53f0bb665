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

  boolean isAuthoritative(ChannelHandlerContext ctx, Http2Headers headers);

  boolean isCacheable(Http2Headers headers);

  boolean isSafe(Http2Headers headers);
}
