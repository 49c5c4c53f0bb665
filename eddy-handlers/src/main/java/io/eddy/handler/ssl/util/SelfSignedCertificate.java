package io.eddy.handler.ssl.util;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;

/**
 * A new key with a certificate that it has signed itself, for tests and examples. By default the
 * key is RSA of 2,048 bits, and the certificate is for {@code localhost} and its addresses, from a
 * year ago and without end. The files are deleted when the JVM exits. Any thread may call it.
 */
@SuppressWarnings("JavaUtilDate") // The signatures are Netty's.
public final class SelfSignedCertificate {
  private static final String LOCALHOST = "localhost";
  private static final String RSA = "RSA";
  private static final int RSA_BITS = 2048;

  /** RFC 5280, section 4.1.2.5. */
  private static final Instant NO_END = Instant.parse("9999-12-31T23:59:59Z");

  private final X509Certificate cert;
  private final PrivateKey key;
  private final File certificateFile;
  private final File keyFile;

  public SelfSignedCertificate() throws CertificateException {
    this(LOCALHOST);
  }

  public SelfSignedCertificate(String fqdn) throws CertificateException {
    this(fqdn, RSA, RSA_BITS);
  }

  /** An {@code "EC"} key of 256 bits is much quicker to make than the default. */
  public SelfSignedCertificate(String fqdn, String algorithm, int bits)
      throws CertificateException {
    this(fqdn, new SecureRandom(), algorithm, bits);
  }

  public SelfSignedCertificate(String fqdn, SecureRandom random, int bits)
      throws CertificateException {
    this(fqdn, random, RSA, bits);
  }

  public SelfSignedCertificate(String fqdn, SecureRandom random, String algorithm, int bits)
      throws CertificateException {
    this(fqdn, random, bits, aYearAgo(), noEnd(), algorithm);
  }

  public SelfSignedCertificate(Date notBefore, Date notAfter) throws CertificateException {
    this(LOCALHOST, notBefore, notAfter);
  }

  public SelfSignedCertificate(Date notBefore, Date notAfter, String algorithm, int bits)
      throws CertificateException {
    this(LOCALHOST, notBefore, notAfter, algorithm, bits);
  }

  public SelfSignedCertificate(String fqdn, Date notBefore, Date notAfter)
      throws CertificateException {
    this(fqdn, notBefore, notAfter, RSA, RSA_BITS);
  }

  public SelfSignedCertificate(
      String fqdn, Date notBefore, Date notAfter, String algorithm, int bits)
      throws CertificateException {
    this(fqdn, new SecureRandom(), bits, notBefore, notAfter, algorithm);
  }

  public SelfSignedCertificate(
      String fqdn, SecureRandom random, int bits, Date notBefore, Date notAfter)
      throws CertificateException {
    this(fqdn, random, bits, notBefore, notAfter, RSA);
  }

  /** The algorithm is {@code "RSA"} or {@code "EC"}. */
  public SelfSignedCertificate(
      String fqdn, SecureRandom random, int bits, Date notBefore, Date notAfter, String algorithm)
      throws CertificateException {
    if (!algorithm.equalsIgnoreCase(RSA) && !algorithm.equalsIgnoreCase("EC"))
      throw new IllegalArgumentException("The algorithm must be RSA or EC, not " + algorithm);
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
      generator.initialize(bits, random);
      KeyPair keys = generator.generateKeyPair();
      key = keys.getPrivate();
      cert = SelfSigning.certify(keys, fqdn, instant(notBefore), instant(notAfter), random);
      certificateFile = writePem("CERTIFICATE", cert.getEncoded(), ".crt");
      keyFile = writePem("PRIVATE KEY", key.getEncoded(), ".key");
    } catch (GeneralSecurityException | IOException failure) {
      throw new CertificateException("No certificate could be made: " + failure, failure);
    }
  }

  private static Date aYearAgo() {
    return Date.from(Instant.now().minus(Duration.ofDays(365)));
  }

  private static Date noEnd() {
    return Date.from(NO_END);
  }

  /** A certificate has no later date to say "never" with, as {@code Long.MAX_VALUE} means to. */
  private static Instant instant(Date date) {
    return Instant.ofEpochMilli(Math.min(date.getTime(), NO_END.toEpochMilli()));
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
