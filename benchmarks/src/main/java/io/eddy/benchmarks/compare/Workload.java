package io.eddy.benchmarks.compare;

import io.eddy.benchmarks.load.Shape;
import io.eddy.benchmarks.load.Shape.Protocol;
import io.eddy.handler.ssl.util.SelfSignedCertificate;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.util.Locale;

/** What {@link Compare} can measure. */
enum Workload {
  ECHO,
  BULK,
  CHURN,
  RPC,
  RPC_EAGER,
  RPC_OFFLOAD,
  HTTP,
  HTTP_PIPELINED,
  H2,
  TLS_HANDSHAKE,
  TLS_HANDSHAKE_RSA,
  HTTPS,
  TLS_BULK,
  LOOP,
  IDLE,
  START;

  boolean hasLoad() {
    return this != LOOP && this != IDLE && this != START;
  }

  /** The load that is put on the server. */
  Shape shape() {
    return switch (this) {
      case ECHO -> new Shape(Protocol.ECHO, 128, 64, 1);
      case BULK -> new Shape(Protocol.ECHO, 8, 64 << 10, 1);
      case CHURN -> new Shape(Protocol.CHURN, 32, 64, 1);
      case RPC, RPC_EAGER, RPC_OFFLOAD -> new Shape(Protocol.FRAMES, 64, 64, 32);
      case HTTP -> new Shape(Protocol.HTTP, 128, 13, 1);
      case HTTP_PIPELINED -> new Shape(Protocol.HTTP, 64, 13, 16);
      case H2 -> new Shape(Protocol.HTTP2, 16, 13, 32);
      case TLS_HANDSHAKE, TLS_HANDSHAKE_RSA -> new Shape(Protocol.CHURN, 16, 64, 1).overTls();
      case HTTPS -> HTTP.shape().overTls();
      case TLS_BULK -> BULK.shape().overTls();
      case LOOP, IDLE, START -> throw new IllegalStateException(this + " has no load");
    };
  }

  /** A key for a server with TLS. Its files are deleted when the JVM exits. */
  SelfSignedCertificate newCertificate() throws IOException {
    try {
      return this == TLS_HANDSHAKE_RSA
          ? new SelfSignedCertificate("localhost", "RSA", 2048)
          : new SelfSignedCertificate("localhost", "EC", 256);
    } catch (CertificateException failure) {
      throw new IOException("Cannot make a certificate", failure);
    }
  }

  /** The name by which the server program knows its pipeline. */
  String service() {
    return switch (shape().protocol()) {
      case ECHO, CHURN -> "echo";
      case FRAMES -> toString();
      case HTTP -> "http";
      case HTTP2 -> "h2";
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
