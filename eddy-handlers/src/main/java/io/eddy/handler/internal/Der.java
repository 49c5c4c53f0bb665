package io.eddy.handler.internal;

import java.io.ByteArrayOutputStream;
import java.util.stream.Stream;

/** Writes ASN.1 values of under 64 KiB in DER (X.690), for which the JDK has no public API. */
public final class Der {
  public static final int INTEGER = 0x02;
  public static final int BIT_STRING = 0x03;
  public static final int OCTET_STRING = 0x04;
  public static final int UTC_TIME = 0x17;
  public static final int GENERALIZED_TIME = 0x18;
  private static final int SEQUENCE = 0x30;

  private Der() {}

  public static byte[] sequence(byte[]... parts) {
    return value(SEQUENCE, parts);
  }

  public static byte[] value(int tag, byte[]... parts) {
    int length = Stream.of(parts).mapToInt(part -> part.length).sum();
    var out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0x7f) out.write(length > 0xff ? 0x82 : 0x81);
    if (length > 0xff) out.write(length >> 8);
    out.write(length);
    for (byte[] part : parts) out.writeBytes(part);
    return out.toByteArray();
  }
}
