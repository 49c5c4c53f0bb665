package io.eddy.handler.ssl.util;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.eddy.handler.internal.Der;
import io.eddy.util.NetUtil;
import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;

/** Lays a certificate out (RFC 5280, section 4.1). The JDK signs it and reads it back. */
final class SelfSigning {
  private static final byte[] VERSION_3 = hex("a003020102");
  private static final byte[] SHA256_WITH_RSA = hex("300d06092a864886f70d01010b0500");
  private static final byte[] SHA256_WITH_ECDSA = hex("300a06082a8648ce3d040302");
  private static final byte[] SUBJECT_ALT_NAME = hex("0603551d11");
  private static final int EXTENSIONS = 0xa3;
  private static final int DNS_NAME = 0x82;
  private static final int IP_ADDRESS = 0x87;

  private SelfSigning() {}

  static X509Certificate certify(
      KeyPair keys, String name, Instant notBefore, Instant notAfter, SecureRandom random)
      throws GeneralSecurityException {
    boolean rsa = keys.getPublic() instanceof RSAKey;
    byte[] algorithm = rsa ? SHA256_WITH_RSA : SHA256_WITH_ECDSA;
    byte[] subject = new X500Principal("CN=" + name).getEncoded();
    byte[] body =
        Der.sequence(
            VERSION_3,
            Der.value(Der.INTEGER, new BigInteger(64, random).setBit(64).toByteArray()),
            algorithm,
            subject,
            Der.sequence(time(notBefore), time(notAfter)),
            subject,
            keys.getPublic().getEncoded(),
            extensions(name));
    Signature signer = Signature.getInstance(rsa ? "SHA256withRSA" : "SHA256withECDSA");
    signer.initSign(keys.getPrivate(), random);
    signer.update(body);
    byte[] noUnusedBits = {0};
    byte[] signed =
        Der.sequence(body, algorithm, Der.value(Der.BIT_STRING, noUnusedBits, signer.sign()));
    return (X509Certificate)
        CertificateFactory.getInstance("X.509")
            .generateCertificate(new ByteArrayInputStream(signed));
  }

  /** A name that is no host's, as a client's may be, is only the subject. */
  private static byte[] extensions(String name) {
    if (!name.matches("(\\*\\.)?[\\w.:-]+")) return new byte[0];
    Stream<String> hosts =
        name.equals("localhost") ? Stream.of(name, "127.0.0.1", "::1") : Stream.of(name);
    byte[] names = Der.sequence(hosts.map(SelfSigning::hostName).toArray(byte[][]::new));
    return Der.value(
        EXTENSIONS,
        Der.sequence(Der.sequence(SUBJECT_ALT_NAME, Der.value(Der.OCTET_STRING, names))));
  }

  private static byte[] hostName(String host) {
    byte[] address = NetUtil.createByteArrayFromIpAddressString(host);
    return address != null
        ? Der.value(IP_ADDRESS, address)
        : Der.value(DNS_NAME, host.getBytes(US_ASCII));
  }

  private static byte[] time(Instant instant) {
    OffsetDateTime time = instant.atOffset(ZoneOffset.UTC);
    boolean shortYear = time.getYear() >= 1950 && time.getYear() < 2050;
    String pattern = (shortYear ? "uu" : "uuuu") + "MMddHHmmss'Z'";
    return Der.value(
        shortYear ? Der.UTC_TIME : Der.GENERALIZED_TIME,
        DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(time).getBytes(US_ASCII));
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
