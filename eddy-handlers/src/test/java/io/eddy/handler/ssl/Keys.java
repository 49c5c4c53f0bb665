package io.eddy.handler.ssl;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;

/** A key manager whose aliases are names in the {@link Pki}, and whose choice is the test's. */
class Keys extends X509ExtendedKeyManager {
  private static final Map<String, Identity> READ = new ConcurrentHashMap<>();

  private final Function<SSLEngine, String> choice;

  Keys(Function<SSLEngine, String> choice) {
    this.choice = choice;
  }

  static Identity of(String name) {
    return READ.computeIfAbsent(
        name,
        _ ->
            Identity.of(
                PemFile.read(Pki.file(name + ".crt")),
                PemFile.read(Pki.file(name + ".key")),
                null));
  }

  static X509Certificate authority() {
    return PemFile.read(Pki.file("ca.crt")).certificates().getFirst();
  }

  private String choose(List<String> types, SSLEngine engine) {
    String name = choice.apply(engine);
    return name != null && types.contains(of(name).key().getAlgorithm()) ? name : null;
  }

  @Override
  public String chooseEngineServerAlias(String type, Principal[] issuers, SSLEngine engine) {
    return choose(List.of(type), engine);
  }

  @Override
  public String chooseEngineClientAlias(String[] types, Principal[] issuers, SSLEngine engine) {
    return choose(List.of(types), engine);
  }

  @Override
  public X509Certificate[] getCertificateChain(String alias) {
    return new X509Certificate[] {of(alias).chain().getFirst(), authority()};
  }

  @Override
  public PrivateKey getPrivateKey(String alias) {
    return of(alias).key();
  }

  @Override
  public String[] getClientAliases(String type, Principal[] issuers) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String[] getServerAliases(String type, Principal[] issuers) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String chooseClientAlias(String[] types, Principal[] issuers, Socket socket) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
    throw new UnsupportedOperationException();
  }
}
