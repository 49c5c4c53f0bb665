package io.eddy.openssl.internal;

import static io.eddy.openssl.internal.Constants.*;
import static io.eddy.openssl.internal.Libssl.*;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import io.eddy.handler.ssl.internal.Records;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.security.AlgorithmConstraints;
import java.security.CryptoPrimitive;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIMatcher;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/**
 * What a program has set on an engine, and how that is put to OpenSSL when the handshake begins.
 * Any thread may read or set a field.
 */
final class EngineSettings {
  private static final List<String> DEFAULT_PROTOCOLS =
      List.of(Protocol.TLS_1_3.label, Protocol.TLS_1_2.label);

  /** A name with a dot that is no address, which is when the JDK sends its peer's host in SNI. */
  private static final Pattern QUALIFIED_NAME = Pattern.compile("(?![\\d.]+$)[^:]+\\.[^:]+");

  private static final int MIN_FRAGMENT = 512;

  /** The header, and the most that a cipher suite adds to a record. */
  static final int RECORD_OVERHEAD = Records.HEADER + 80;

  volatile boolean client;
  volatile boolean needsClientAuth;
  volatile boolean wantsClientAuth;
  volatile boolean createsSessions = true;
  volatile List<String> protocols = DEFAULT_PROTOCOLS;
  volatile List<String> cipherSuites;
  volatile List<SNIServerName> serverNames;
  volatile List<SNIMatcher> serverNameMatchers = List.of();
  volatile List<String> applicationProtocols = List.of();
  volatile @Nullable BiFunction<SSLEngine, List<String>, String> protocolSelector;
  volatile @Nullable String endpointIdentification;
  volatile byte @Nullable [] ocspResponse;
  private volatile boolean prefersOwnOrder = true;
  private volatile int maxPacketSize;
  private volatile @Nullable AlgorithmConstraints constraints;
  private volatile String @Nullable [] groups;
  private volatile String @Nullable [] signatureSchemes;

  private final NativeContext context;

  EngineSettings(NativeContext context, @Nullable String peerHost) {
    this.context = context;
    cipherSuites = context.cipherSuites;
    serverNames = peerHost == null ? List.of() : namesOf(peerHost);
  }

  private static List<SNIServerName> namesOf(String host) {
    if (!QUALIFIED_NAME.matcher(host).matches()) return List.of();
    try {
      return List.of(new SNIHostName(host.replaceFirst("\\.$", "")));
    } catch (IllegalArgumentException _) {
      return List.of(); // SNI cannot carry it, but the certificate may still have it.
    }
  }

  void setProtocols(String @Nullable [] names) {
    if (names == null) throw new IllegalArgumentException("The protocols are null");
    for (String name : names) {
      if (name == null || !Protocol.NAMES.contains(name))
        throw new IllegalArgumentException("Unsupported protocol: " + name);
    }
    protocols = List.of(names);
  }

  void setCipherSuites(String @Nullable [] names) {
    if (names == null) throw new IllegalArgumentException("The cipher suites are null");
    List<String> asked = Arrays.asList(names);
    if (!asked.equals(cipherSuites)) cipherSuites = CipherSuites.standard(asked);
  }

  SSLParameters get() {
    var parameters =
        new SSLParameters(cipherSuites.toArray(String[]::new), protocols.toArray(String[]::new));
    if (needsClientAuth) parameters.setNeedClientAuth(true);
    else parameters.setWantClientAuth(wantsClientAuth);
    if (!serverNames.isEmpty()) parameters.setServerNames(serverNames);
    if (!serverNameMatchers.isEmpty()) parameters.setSNIMatchers(serverNameMatchers);
    parameters.setApplicationProtocols(applicationProtocols.toArray(String[]::new));
    parameters.setEndpointIdentificationAlgorithm(endpointIdentification);
    parameters.setUseCipherSuitesOrder(prefersOwnOrder);
    parameters.setMaximumPacketSize(maxPacketSize);
    parameters.setAlgorithmConstraints(constraints);
    parameters.setNamedGroups(groups);
    parameters.setSignatureSchemes(signatureSchemes);
    return parameters;
  }

  /** As on the JDK, a value that is null leaves what was set before. */
  void set(SSLParameters parameters) {
    String[] suites = parameters.getCipherSuites();
    if (suites != null) setCipherSuites(suites);
    String[] versions = parameters.getProtocols();
    if (versions != null) setProtocols(versions);
    needsClientAuth = parameters.getNeedClientAuth();
    wantsClientAuth = parameters.getWantClientAuth();
    List<SNIServerName> names = parameters.getServerNames();
    if (names != null) serverNames = names;
    Collection<SNIMatcher> matchers = parameters.getSNIMatchers();
    if (matchers != null) serverNameMatchers = List.copyOf(matchers);
    applicationProtocols = List.of(parameters.getApplicationProtocols());
    String algorithm = parameters.getEndpointIdentificationAlgorithm();
    if (algorithm != null) endpointIdentification = algorithm;
    prefersOwnOrder = parameters.getUseCipherSuitesOrder();
    maxPacketSize = parameters.getMaximumPacketSize();
    if (parameters.getAlgorithmConstraints() != null)
      constraints = parameters.getAlgorithmConstraints();
    if (parameters.getNamedGroups() != null) groups = parameters.getNamedGroups();
    if (parameters.getSignatureSchemes() != null)
      signatureSchemes = parameters.getSignatureSchemes();
  }

  List<SignatureScheme> schemes() {
    String[] names = signatureSchemes;
    return names == null ? SignatureScheme.ALL : SignatureScheme.named(List.of(names));
  }

  /** Sets what the two sides have in common. */
  void applyTo(long ssl) throws SSLException {
    List<String> suites = permitted(cipherSuites);
    if (!suites.equals(context.cipherSuites))
      CipherSuites.enable(suites, ssl, SSL_set_ciphersuites, SSL_set_cipher_list);
    SSL_set_options.call(
        ssl, disabledProtocols(suites) | (prefersOwnOrder ? SSL_OP_CIPHER_SERVER_PREFERENCE : 0));
    String[] named = groups;
    if (named != null) NativeContext.setGroups(SSL_ctrl, ssl, List.of(named));
    if (signatureSchemes != null) setSchemes(ssl);
    if (maxPacketSize > 0) SSL_ctrl.call(ssl, SSL_CTRL_SET_MAX_SEND_FRAGMENT, maxFragment(), 0);
  }

  /** The most plain text that one record may carry. */
  int maxFragment() {
    int packet = maxPacketSize;
    return packet == 0
        ? Records.MAX_PLAINTEXT
        : Math.clamp(packet - RECORD_OVERHEAD, MIN_FRAGMENT, Records.MAX_PLAINTEXT);
  }

  private List<String> permitted(List<String> names) {
    AlgorithmConstraints rules = constraints;
    if (rules == null) return names;
    var use = Set.of(CryptoPrimitive.KEY_AGREEMENT);
    return names.stream().filter(name -> rules.permits(use, name, null)).toList();
  }

  /** A version is also off if none of its cipher suites is on. */
  private long disabledProtocols(List<String> suites) throws SSLHandshakeException {
    List<String> enabled = permitted(protocols);
    long disabled = 0;
    for (Protocol protocol : Protocol.values()) {
      if (!enabled.contains(protocol.label) || !hasSuiteFor(protocol, suites))
        disabled |= protocol.optionToDisable;
    }
    if ((disabled & SSL_OP_NO_TLSv1_3) != 0 && (disabled & SSL_OP_NO_TLSv1_2) != 0)
      throw new SSLHandshakeException(
          "No appropriate protocol: enable TLS 1.2 or 1.3, and a cipher suite that goes with it");
    return disabled;
  }

  private static boolean hasSuiteFor(Protocol protocol, List<String> suites) {
    if (!DEFAULT_PROTOCOLS.contains(protocol.label)) return false;
    for (String suite : suites) {
      if (CipherSuites.isOfTls13(suite) == (protocol == Protocol.TLS_1_3)) return true;
    }
    return false;
  }

  private void setSchemes(long ssl) throws SSLException {
    String names =
        schemes().stream()
            .map(SignatureScheme::name)
            .filter(name -> !name.endsWith("sha1") && !name.startsWith("dsa"))
            .collect(joining(":"));
    try (var arena = Arena.ofConfined()) {
      Errors.check(
          SSL_ctrl.call(ssl, SSL_CTRL_SET_SIGALGS_LIST, 0, CMemory.copy(arena, names)),
          "the signature schemes " + Arrays.toString(signatureSchemes));
    }
  }

  /** Sets what a client asks of the server. */
  void applyToClient(long ssl) throws SSLException {
    try (var arena = Arena.ofConfined()) {
      for (SNIServerName name : serverNames) {
        if (name.getType() != TLSEXT_NAMETYPE_host_name) continue;
        long host = CMemory.copy(arena, new String(name.getEncoded(), ISO_8859_1));
        Errors.check(
            SSL_ctrl.call(ssl, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, host),
            "the server name");
      }
      byte[] offer = protocolList();
      // This function alone gives 0 for success.
      if (SSL_set_alpn_protos.call(ssl, CMemory.copy(arena, offer), offer.length) != 0)
        Errors.check(0, "the application protocols " + applicationProtocols);
    }
    if (context.ocsp)
      SSL_ctrl.call(ssl, SSL_CTRL_SET_TLSEXT_STATUS_REQ_TYPE, TLSEXT_STATUSTYPE_ocsp, 0);
  }

  private byte[] protocolList() throws SSLException {
    var list = new ByteArrayOutputStream();
    for (String protocol : applicationProtocols) {
      if (protocol.length() > 255)
        throw new SSLException("An application protocol's name is over the limit of 255 bytes");
      list.write(protocol.length());
      list.writeBytes(protocol.getBytes(ISO_8859_1));
    }
    return list.toByteArray();
  }
}
