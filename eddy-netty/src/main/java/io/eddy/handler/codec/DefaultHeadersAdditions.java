package io.eddy.handler.codec;

import io.eddy.bridge.build.AddsTo;

/** For subclasses that copy themselves. */
@AddsTo(DefaultHeaders.class)
class DefaultHeadersAdditions<K, V> {
  private DefaultHeadersAdditions() {}

  @SuppressWarnings("unchecked")
  protected void addImpl(Headers<? extends K, ? extends V, ?> others) {
    ((DefaultHeaders<K, V, ?>) (Object) this).add(others);
  }
}
