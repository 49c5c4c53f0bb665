package io.eddy.handler.ssl;

import io.eddy.channel.Channel;
import io.eddy.channel.ChannelEvictedException;
import io.eddy.internal.flow.Flow;
import io.eddy.util.internal.ClosedException;
import java.nio.channels.ClosedChannelException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Exceptions that say what went wrong with a connection, and what to do about it. */
final class Failures {
  private static final class Closed extends ClosedException {
    private static final long serialVersionUID = 1;

    Closed(Channel channel, String reason) {
      super(channel, reason);
    }

    // Many connections end this way, and the trace would show only the loop.
    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }

  private Failures() {}

  static ClosedChannelException closed(Channel channel, String reason) {
    return new Closed(channel, reason);
  }

  static Throwable closedEarly(Channel channel) {
    return Flow.of(channel).refusal() instanceof ChannelEvictedException eviction
        ? eviction
        : closed(channel, "was closed before its TLS handshake finished");
  }

  static Throwable unsent(Channel channel, Throwable cause) {
    return channel.isActive()
        ? new SSLException("The TLS handshake could not be sent: " + cause, cause)
        : closedEarly(channel);
  }

  static SSLHandshakeException earlyInput() {
    return new SSLHandshakeException(
        "The peer sent more input before TLS had started. It was dropped, since it would have passed for encrypted.");
  }

  static SslHandshakeTimeoutException timedOut(long millis) {
    return new SslHandshakeTimeoutException(
        "The TLS handshake timed out after "
            + millis
            + " ms. Check that the peer speaks TLS, or raise the handshake timeout.");
  }

  /** The JDK leaves the reason for refusing a certificate at the bottom of a chain of causes. */
  static Throwable explain(Throwable failure, SSLEngine engine) {
    if (!(failure instanceof SSLHandshakeException)) return failure;
    String reason = null;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String deeper = reasonFor(cause, engine);
      if (deeper != null) reason = deeper;
    }
    return reason == null
        ? failure
        : new SSLHandshakeException(reason + ": " + failure.getMessage(), failure.getCause());
  }

  private static @Nullable String reasonFor(Throwable cause, SSLEngine engine) {
    String detail = String.valueOf(cause.getMessage());
    return switch (cause) {
      case CertificateExpiredException _ -> "The peer's certificate has expired (" + detail + ")";
      case CertificateNotYetValidException _ ->
          "The peer's certificate is not valid yet (" + detail + ")";
      case CertPathBuilderException _ ->
          "The peer's certificate is not signed by a trusted authority. Give its issuer to SslContextBuilder.trustManager()";
      case CertificateException _ when detail.contains("address is undefined") ->
          "There is no host name to check the peer's certificate against. Pass the host and port to newHandler() or newEngine()";
      case CertificateException _ when detail.matches("No (name|subject alternative) .*") ->
          "The peer's certificate does not match the host name " + engine.getPeerHost();
      default -> null;
    };
  }
}
