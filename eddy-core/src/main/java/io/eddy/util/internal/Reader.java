package io.eddy.util.internal;

/** As the hint of a {@code touch}: the handler that is being given the message. */
public interface Reader {
  String handlerName();
}
