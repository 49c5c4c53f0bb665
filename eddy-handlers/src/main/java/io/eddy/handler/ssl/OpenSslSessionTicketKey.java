package io.eddy.handler.ssl;

/**
 * A secret with which servers encrypt session tickets, by AES-128-CBC and HMAC-SHA256. Make each
 * part with a {@code SecureRandom}. Immutable.
 *
 * @see OpenSslSessionContext#setTicketKeys
 */
public final class OpenSslSessionTicketKey {
  public static final int NAME_SIZE = 16;
  public static final int HMAC_KEY_SIZE = 16;
  public static final int AES_KEY_SIZE = 16;
  public static final int TICKET_KEY_SIZE = NAME_SIZE + HMAC_KEY_SIZE + AES_KEY_SIZE;

  private final byte[] name;
  private final byte[] hmacKey;
  private final byte[] aesKey;

  /** Each part has 16 bytes. The name is sent in the clear, and must differ from key to key. */
  public OpenSslSessionTicketKey(byte[] name, byte[] hmacKey, byte[] aesKey) {
    this.name = copy(name, NAME_SIZE, "name");
    this.hmacKey = copy(hmacKey, HMAC_KEY_SIZE, "hmacKey");
    this.aesKey = copy(aesKey, AES_KEY_SIZE, "aesKey");
  }

  private static byte[] copy(byte[] part, int size, String what) {
    if (part.length != size)
      throw new IllegalArgumentException(
          what + " has " + part.length + " bytes, and needs " + size);
    return part.clone();
  }

  public byte[] name() {
    return name.clone();
  }

  public byte[] hmacKey() {
    return hmacKey.clone();
  }

  public byte[] aesKey() {
    return aesKey.clone();
  }
}
