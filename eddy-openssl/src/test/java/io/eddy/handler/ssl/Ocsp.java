package io.eddy.handler.ssl;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;

/** The {@link Pki}'s authority as an OCSP responder. */
final class Ocsp {
  private Ocsp() {}

  /** Says that the certificate {@code server} is good. */
  static byte[] response() throws IOException {
    byte[] number = Keys.of("server").chain().getFirst().getSerialNumber().toByteArray();
    String serial = HexFormat.of().withUpperCase().formatHex(number).replaceFirst("^00", "");
    Files.writeString(
        Pki.file("index.txt").toPath(),
        "V\t491231000000Z\t\t" + serial + "\tunknown\t/CN=server\n");
    Pki.run("ocsp -issuer ca.crt -cert server.crt -no_nonce -reqout ocsp.req");
    Pki.run(
        "ocsp -index index.txt -CA ca.crt -rsigner ca.crt -rkey ca.key -reqin ocsp.req -respout ocsp.der -ndays 1");
    return Files.readAllBytes(Pki.file("ocsp.der").toPath());
  }
}
