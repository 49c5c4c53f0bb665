package io.eddy.handler.ssl.util;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Base64;

/**
 * A new EC key with a certificate that it has signed itself, for tests and examples. The JDK's
 * {@code keytool} makes them. The files are deleted when the JVM exits. Any thread may call it.
 */
public final class SelfSignedCertificate {
  private static final String PASSWORD = "temporary";

  private final X509Certificate cert;
  private final PrivateKey key;
  private final File certificateFile;
  private final File keyFile;

  /** For {@code localhost} and its addresses. */
  public SelfSignedCertificate() throws CertificateException {
    this("localhost");
  }

  public SelfSignedCertificate(String fqdn) throws CertificateException {
    if (!fqdn.matches("(\\*\\.)?[\\w.:-]+"))
      throw new IllegalArgumentException("'" + fqdn + "' is not a host name or an address");
    try {
      KeyStore store = generate(fqdn);
      cert = (X509Certificate) store.getCertificate("key");
      key = (PrivateKey) store.getKey("key", PASSWORD.toCharArray());
      certificateFile = writePem("CERTIFICATE", cert.getEncoded(), ".crt");
      keyFile = writePem("PRIVATE KEY", key.getEncoded(), ".key");
    } catch (GeneralSecurityException | IOException failure) {
      throw new CertificateException("No certificate could be made: " + failure, failure);
    }
  }

  private static KeyStore generate(String name) throws GeneralSecurityException, IOException {
    String names = (name.matches("[\\d.]+|.*:.*") ? "ip:" : "dns:") + name;
    if (name.equals("localhost")) names += ",ip:127.0.0.1,ip:::1";
    Path folder = Files.createTempDirectory("eddy-key"); // Only its owner can enter it.
    Path store = folder.resolve("key.p12");
    try {
      Process keytool =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                  "-genkeypair",
                  "-alias",
                  "key",
                  "-keyalg",
                  "EC",
                  "-groupname",
                  "secp256r1",
                  "-startdate",
                  "-1d",
                  "-validity",
                  "3650",
                  "-dname",
                  "CN=" + name,
                  "-ext",
                  "san=" + names,
                  "-keystore",
                  store.toString(),
                  "-storepass",
                  PASSWORD)
              .redirectErrorStream(true)
              .start();
      String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
      if (keytool.onExit().join().exitValue() != 0) throw new IOException(output.strip());
      return KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
    } finally {
      Files.deleteIfExists(store);
      Files.delete(folder);
    }
  }

  private static File writePem(String label, byte[] der, String suffix) throws IOException {
    Path file = Files.createTempFile("eddy-", suffix);
    file.toFile().deleteOnExit();
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    Files.writeString(
        file, "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n");
    return file.toFile();
  }

  public File certificate() {
    return certificateFile;
  }

  public File privateKey() {
    return keyFile;
  }

  public X509Certificate cert() {
    return cert;
  }

  public PrivateKey key() {
    return key;
  }

  /** Deletes the two files. */
  public void delete() {
    certificateFile.delete();
    keyFile.delete();
  }
}
