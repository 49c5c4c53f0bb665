package io.eddy.handler.ssl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.eddy.handler.internal.Der;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of a PEM file (RFC 7468). Text between them is ignored. The JDK decodes each, but does
 * not find them: its {@code PEMDecoder} is a preview, and {@code CertificateFactory} fails on a key
 * beside the chain and silently drops a last certificate that is cut short.
 */
final class PemFile {
  /** Some forty times a system's whole bundle of authorities. */
  private static final int MAX_BYTES = 8 << 20;

  private static final Pattern BEGIN = Pattern.compile("-----BEGIN ([A-Z0-9 ]{1,40})-----");
  private static final byte[] VERSION_0 = {2, 1, 0};
  private static final byte[] RSA_ALGORITHM = HexFormat.of().parseHex("06092a864886f70d0101010500");
  private static final byte[] EC_ALGORITHM = HexFormat.of().parseHex("06072a8648ce3d0201");

  private record Block(String label, String body) {}

  private final String name;
  private final List<Block> blocks = new ArrayList<>();

  private PemFile(String name, InputStream in) throws IOException {
    this.name = name;
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) throw refused("is over the limit of 8 MiB for a PEM file", null);
    String text = new String(bytes, ISO_8859_1);
    Matcher begin = BEGIN.matcher(text);
    for (int from = 0; begin.find(from); ) {
      String label = begin.group(1);
      from = text.indexOf("-----END " + label + "-----", begin.end());
      if (from < 0) throw refused("is cut short: its " + label + " has no END line", null);
      blocks.add(new Block(label, text.substring(begin.end(), from)));
    }
  }

  static PemFile read(File file) {
    try (var in = new FileInputStream(file)) {
      return new PemFile(file.toString(), in);
    } catch (IOException failure) {
      throw new IllegalArgumentException("Cannot read " + failure.getMessage(), failure);
    }
  }

  /** The caller closes the stream. */
  static PemFile read(InputStream in, String name) {
    try {
      return new PemFile(name, in);
    } catch (IOException failure) {
      throw new IllegalArgumentException(name + " cannot be read: " + failure, failure);
    }
  }

  List<X509Certificate> certificates() {
    List<X509Certificate> found = new ArrayList<>();
    for (Block block : blocks) {
      if (!block.label.matches("(X509 )?CERTIFICATE")) continue;
      try {
        var der = new ByteArrayInputStream(decode(block));
        found.add(
            (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(der));
      } catch (CertificateException failure) {
        throw refused(
            "has a certificate, number "
                + (found.size() + 1)
                + ", that is damaged or that the JDK does not support: "
                + failure.getMessage(),
            failure);
      }
    }
    if (found.isEmpty()) throw lacks("certificate");
    return found;
  }

  /** The certificate says what kind of key to expect. */
  PrivateKey privateKey(@Nullable String password, X509Certificate certificate) {
    Block key = onlyKey();
    PublicKey expected = certificate.getPublicKey();
    try {
      var encoded = new PKCS8EncodedKeySpec(toPkcs8(key, password, expected));
      return KeyFactory.getInstance(expected.getAlgorithm()).generatePrivate(encoded);
    } catch (GeneralSecurityException | IOException failure) {
      throw refused(
          "has a private key that is damaged or does not match the certificate "
              + certificate.getSubjectX500Principal()
              + ", whose key is "
              + expected.getAlgorithm(),
          failure);
    }
  }

  /** Without a certificate, each kind of key that TLS uses is tried. */
  PrivateKey privateKey(@Nullable String password) throws GeneralSecurityException, IOException {
    var encoded = new PKCS8EncodedKeySpec(toPkcs8(onlyKey(), password, null));
    var unread =
        new InvalidKeySpecException(name + " has a damaged or unknown kind of private key");
    for (String algorithm : List.of("RSA", "EC", "EdDSA", "RSASSA-PSS", "DSA")) {
      try {
        return KeyFactory.getInstance(algorithm).generatePrivate(encoded);
      } catch (InvalidKeySpecException failure) {
        unread.addSuppressed(failure);
      }
    }
    throw unread;
  }

  private Block onlyKey() {
    List<Block> keys = blocks.stream().filter(each -> each.label.endsWith("PRIVATE KEY")).toList();
    if (keys.isEmpty()) throw lacks("private key");
    if (keys.size() > 1) throw refused("has " + keys.size() + " private keys. Keep one", null);
    return keys.getFirst();
  }

  private byte[] toPkcs8(Block key, @Nullable String password, @Nullable PublicKey expected)
      throws GeneralSecurityException, IOException {
    // That header marks OpenSSL's old encryption, which derives its key with one round of MD5.
    return switch (key.body.contains("Proc-Type:") ? "" : key.label) {
      case "PRIVATE KEY" -> decode(key);
      case "ENCRYPTED PRIVATE KEY" -> decrypt(decode(key), password);
      case "RSA PRIVATE KEY" -> envelop(Der.sequence(RSA_ALGORITHM), decode(key));
      case "EC PRIVATE KEY" -> {
        if (expected == null) throw unsupported(key); // The curve comes from the certificate.
        if (!(expected instanceof ECKey ec)) throw new InvalidKeySpecException("The key is EC");
        AlgorithmParameters curve = AlgorithmParameters.getInstance("EC");
        curve.init(ec.getParams());
        yield envelop(Der.sequence(EC_ALGORITHM, curve.getEncoded()), decode(key));
      }
      default -> throw unsupported(key);
    };
  }

  private IllegalArgumentException unsupported(Block key) {
    return refused(
        "has its "
            + key.label
            + " in an unsupported form. Convert it to PKCS#8, as with: openssl pkcs8 -topk8",
        null);
  }

  private byte[] decrypt(byte[] der, @Nullable String password) {
    if (password == null) throw refused("has an encrypted key, and no password was given", null);
    try {
      var info = new EncryptedPrivateKeyInfo(der);
      SecretKey secret =
          SecretKeyFactory.getInstance(info.getAlgName())
              .generateSecret(new PBEKeySpec(password.toCharArray()));
      return info.getKeySpec(secret).getEncoded();
    } catch (InvalidKeyException failure) {
      throw refused("cannot be decrypted: the password is wrong", failure);
    } catch (GeneralSecurityException | IOException failure) {
      throw refused(
          "is encrypted in a way that the JDK cannot read. Convert it with: openssl pkcs8 -topk8 -v2 aes256",
          failure);
    }
  }

  /** The JDK reads only PKCS#8, which is the older forms inside an envelope (RFC 5208). */
  private static byte[] envelop(byte[] algorithm, byte[] key) {
    return Der.sequence(VERSION_0, algorithm, Der.value(Der.OCTET_STRING, key));
  }

  private byte[] decode(Block block) {
    try {
      return Base64.getDecoder().decode(block.body.replaceAll("\\s", ""));
    } catch (IllegalArgumentException failure) {
      throw refused("has a damaged " + block.label + ", which is not Base64", failure);
    }
  }

  private IllegalArgumentException lacks(String wanted) {
    return refused(
        blocks.isEmpty()
            ? "has no " + wanted + ": it is not PEM, which is ASCII text with a -----BEGIN line"
            : "has no "
                + wanted
                + ", only "
                + blocks.stream().map(Block::label).distinct().toList(),
        null);
  }

  private IllegalArgumentException refused(String problem, @Nullable Throwable cause) {
    return new IllegalArgumentException(name + " " + problem, cause);
  }
}
