package io.eddy.handler.ssl.util;

import java.security.Provider;

/** What a factory names as its provider when it has none. */
final class NoProvider extends Provider {
  private static final long serialVersionUID = 1;
  static final Provider INSTANCE = new NoProvider();

  private NoProvider() {
    super("", "0", "");
  }
}
