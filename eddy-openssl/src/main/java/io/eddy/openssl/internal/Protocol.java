package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;

import java.util.List;
import java.util.stream.Stream;

/**
 * The versions of TLS. As on the JDK, those before 1.2 can be named but not negotiated: they sign
 * with hashes that are too weak.
 */
enum Protocol {
  TLS_1_3("TLSv1.3", TLS1_3_VERSION, SSL_OP_NO_TLSv1_3),
  TLS_1_2("TLSv1.2", TLS1_2_VERSION, SSL_OP_NO_TLSv1_2),
  TLS_1_1("TLSv1.1", TLS1_1_VERSION, SSL_OP_NO_TLSv1_1),
  TLS_1("TLSv1", TLS1_VERSION, SSL_OP_NO_TLSv1),
  SSL_3("SSLv3", -1, SSL_OP_NO_SSLv3),
  SSL_2_HELLO("SSLv2Hello", -1, 0);

  static final String NONE = "NONE";
  static final List<String> NAMES = Stream.of(values()).map(protocol -> protocol.label).toList();

  final String label;
  private final int version;
  final int optionToDisable;

  Protocol(String label, int version, int optionToDisable) {
    this.label = label;
    this.version = version;
    this.optionToDisable = optionToDisable;
  }

  static String nameOf(long version) {
    for (Protocol protocol : values()) {
      if (protocol.version == version) return protocol.label;
    }
    return NONE;
  }
}
