package io.eddy.handler.ssl.internal;

import io.eddy.buffer.ByteBuf;
import io.eddy.handler.ssl.NotSslRecordException;
import javax.net.ssl.SSLException;

/** The framing of TLS records (RFC 8446, section 5.1). */
public final class Records {
  public static final int HEADER = 5;
  public static final int MAX_PLAINTEXT = 1 << 14;

  /** TLS 1.2 allows this much, and 1.3 less. */
  public static final int MAX_LENGTH = HEADER + MAX_PLAINTEXT + 2048;

  public static final int CHANGE_CIPHER_SPEC = 20;
  public static final int ALERT = 21;
  public static final int HANDSHAKE = 22;
  public static final int APPLICATION_DATA = 23;

  private Records() {}

  /** Whether the bytes from this index on, however few, can be the start of a record. */
  public static boolean mayStartAt(ByteBuf in, int index) {
    int available = in.writerIndex() - index;
    if (available == 0) return true;
    int type = in.getByte(index);
    return type >= CHANGE_CIPHER_SPEC
        && type <= APPLICATION_DATA
        && (available == 1 || in.getByte(index + 1) == 3);
  }

  /** The record's length with its header, or just the header's until all of that has come. */
  public static int lengthAt(ByteBuf in, int index) throws SSLException {
    if (!mayStartAt(in, index)) {
      // The bytes stay out of the message, since plain text may hold a password.
      throw new NotSslRecordException(
          "The peer sent something that is not an SSL/TLS record, probably plain text. Check that both ends use TLS on this port, as with https:// in place of http://.");
    }
    if (in.writerIndex() - index < HEADER) return HEADER;
    int length = HEADER + in.getUnsignedShort(index + 3);
    if (length > MAX_LENGTH) {
      throw new SSLException(
          "The peer announced a TLS record of "
              + length
              + " bytes, over the limit of "
              + MAX_LENGTH);
    }
    return length;
  }
}
