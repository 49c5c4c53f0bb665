package io.eddy.handler.codec.http2;

import static java.util.Objects.requireNonNull;

import io.eddy.util.internal.Cancellation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An error of the whole connection or, as a {@link StreamException}, of one stream. */
@SuppressWarnings({"serial", "AnnotateFormatMethod"})
public class Http2Exception extends Exception {
  /** What a connection error does to the streams that are open. */
  public enum ShutdownHint {
    NO_SHUTDOWN,
    /** They may finish. */
    GRACEFUL_SHUTDOWN,
    /** The connection closes at once. */
    HARD_SHUTDOWN
  }

  /** An error that resets one stream and leaves the connection open. */
  public static class StreamException extends Http2Exception {
    private final int streamId;

    StreamException(int streamId, Http2Error error, String message, @Nullable Throwable cause) {
      super(error, message, cause, ShutdownHint.NO_SHUTDOWN);
      this.streamId = streamId;
    }

    public int streamId() {
      return streamId;
    }
  }

  /** A stream was reset, or lost its connection, with this write still queued. */
  static final class UnsentException extends StreamException implements Cancellation {
    UnsentException(int streamId) {
      super(
          streamId,
          Http2Error.STREAM_CLOSED,
          "Stream " + streamId + " closed before this was sent",
          null);
    }
  }

  /** Headers are larger than their receiver accepts. */
  public static final class HeaderListSizeException extends StreamException {
    private final boolean duringDecode;

    HeaderListSizeException(int streamId, Http2Error error, String message, boolean duringDecode) {
      super(streamId, error, message, null);
      this.duringDecode = duringDecode;
    }

    /** Whether the peer sent them. */
    public boolean duringDecode() {
      return duringDecode;
    }
  }

  /** A stream was to be opened with an id that has been used or skipped. */
  public static final class ClosedStreamCreationException extends Http2Exception {
    public ClosedStreamCreationException(Http2Error error) {
      super(error);
    }

    public ClosedStreamCreationException(Http2Error error, String message) {
      super(error, message);
    }

    public ClosedStreamCreationException(Http2Error error, String message, Throwable cause) {
      super(error, message, cause);
    }
  }

  /** The errors of several streams. */
  public static final class CompositeStreamException extends Http2Exception
      implements Iterable<StreamException> {
    private final List<StreamException> errors;

    public CompositeStreamException(Http2Error error, int initialCapacity) {
      super(error, ShutdownHint.NO_SHUTDOWN);
      errors = new ArrayList<>(initialCapacity);
    }

    public void add(StreamException error) {
      errors.add(error);
    }

    @Override
    public Iterator<StreamException> iterator() {
      return errors.iterator();
    }
  }

  private final Http2Error error;
  private final ShutdownHint shutdownHint;

  public Http2Exception(Http2Error error) {
    this(error, ShutdownHint.HARD_SHUTDOWN);
  }

  public Http2Exception(Http2Error error, ShutdownHint hint) {
    this(error, null, null, hint);
  }

  public Http2Exception(Http2Error error, @Nullable String message) {
    this(error, message, ShutdownHint.HARD_SHUTDOWN);
  }

  public Http2Exception(Http2Error error, @Nullable String message, ShutdownHint hint) {
    this(error, message, null, hint);
  }

  public Http2Exception(Http2Error error, @Nullable String message, @Nullable Throwable cause) {
    this(error, message, cause, ShutdownHint.HARD_SHUTDOWN);
  }

  public Http2Exception(
      Http2Error error, @Nullable String message, @Nullable Throwable cause, ShutdownHint hint) {
    super(message, cause);
    this.error = requireNonNull(error, "error");
    shutdownHint = requireNonNull(hint, "shutdownHint");
  }

  public Http2Error error() {
    return error;
  }

  public ShutdownHint shutdownHint() {
    return shutdownHint;
  }

  private static String format(@Nullable String format, Object... arguments) {
    if (format == null) return "Unexpected error";
    return arguments.length == 0 ? format : format.formatted(arguments);
  }

  public static Http2Exception connectionError(
      Http2Error error, @Nullable String format, Object... arguments) {
    return new Http2Exception(error, format(format, arguments));
  }

  public static Http2Exception connectionError(
      Http2Error error, Throwable cause, @Nullable String format, Object... arguments) {
    return new Http2Exception(error, format(format, arguments), cause);
  }

  public static Http2Exception closedStreamError(
      Http2Error error, String format, Object... arguments) {
    return new ClosedStreamCreationException(error, format(format, arguments));
  }

  /** For stream 0 this is a connection error. */
  public static Http2Exception streamError(
      int id, Http2Error error, @Nullable String format, Object... arguments) {
    return id == 0
        ? connectionError(error, format, arguments)
        : new StreamException(id, error, format(format, arguments), null);
  }

  public static Http2Exception streamError(
      int id, Http2Error error, Throwable cause, @Nullable String format, Object... arguments) {
    return id == 0
        ? connectionError(error, cause, format, arguments)
        : new StreamException(id, error, format(format, arguments), cause);
  }

  public static Http2Exception headerListSizeError(
      int id, Http2Error error, boolean duringDecode, String format, Object... arguments) {
    return id == 0
        ? connectionError(error, format, arguments)
        : new HeaderListSizeException(id, error, format(format, arguments), duringDecode);
  }

  public static boolean isStreamError(@Nullable Http2Exception error) {
    return error instanceof StreamException;
  }

  /** Returns 0 for a connection error. */
  public static int streamId(@Nullable Http2Exception error) {
    return error instanceof StreamException ofStream ? ofStream.streamId() : 0;
  }
}
