package io.eddy.handler.ssl;

import java.util.List;

/** What a context offers through ALPN. Any thread may call it. */
public interface ApplicationProtocolNegotiator {
  /** The most preferred comes first. */
  List<String> protocols();
}
