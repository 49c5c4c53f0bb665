package io.eddy.handler.codec;

/** The parts of a message came in an order that cannot be joined. */
public class MessageAggregationException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  public MessageAggregationException() {}

  public MessageAggregationException(String message) {
    super(message);
  }

  public MessageAggregationException(String message, Throwable cause) {
    super(message, cause);
  }

  public MessageAggregationException(Throwable cause) {
    super(cause);
  }
}
