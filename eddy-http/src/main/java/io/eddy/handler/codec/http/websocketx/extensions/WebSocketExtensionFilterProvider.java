package io.eddy.handler.codec.http.websocketx.extensions;

/** The filter for each direction. */
public interface WebSocketExtensionFilterProvider {
  /** Skips nothing. */
  WebSocketExtensionFilterProvider DEFAULT =
      new WebSocketExtensionFilterProvider() {
        @Override
        public WebSocketExtensionFilter encoderFilter() {
          return WebSocketExtensionFilter.NEVER_SKIP;
        }

        @Override
        public WebSocketExtensionFilter decoderFilter() {
          return WebSocketExtensionFilter.NEVER_SKIP;
        }
      };

  WebSocketExtensionFilter encoderFilter();

  WebSocketExtensionFilter decoderFilter();
}
