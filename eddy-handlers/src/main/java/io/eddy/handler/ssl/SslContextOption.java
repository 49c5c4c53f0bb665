package io.eddy.handler.ssl;

import io.eddy.util.AbstractConstant;

/**
 * A setting for {@link SslContextBuilder#option}, which only some providers have. Immutable.
 *
 * @param <T> the type of its value
 */
public class SslContextOption<T> extends AbstractConstant<SslContextOption<T>> {
  protected SslContextOption(String name) {
    super(name);
  }
}
