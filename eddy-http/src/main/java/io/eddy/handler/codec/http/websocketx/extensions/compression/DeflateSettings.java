package io.eddy.handler.codec.http.websocketx.extensions.compression;

import static java.util.Objects.requireNonNull;

import io.eddy.handler.codec.http.websocketx.extensions.WebSocketExtensionFilterProvider;
import io.eddy.util.internal.Checks;

/** What a program chooses about compression, whatever is negotiated. */
record DeflateSettings(int level, WebSocketExtensionFilterProvider filters, int maxAllocation) {
  static final int DEFAULT_LEVEL = 6;

  private static final int DEFAULT_MAX_INFLATED_BYTES = 16 << 20;

  DeflateSettings {
    Checks.between(level, 0, 9, "compressionLevel");
    requireNonNull(filters, "filters");
    Checks.notNegative(maxAllocation, "maxAllocation");
  }

  int maxInflatedBytes() {
    return maxAllocation == 0 ? DEFAULT_MAX_INFLATED_BYTES : maxAllocation;
  }
}
