package io.eddy.handler.codec.http.internal;

/** Checks UTF-8 whose characters may straddle fragments, by the table in RFC 3629 section 4. */
public final class Utf8Check {
  private int missing;
  private int low = 0x80;
  private int high = 0xbf;

  public boolean accepts(byte[] bytes, int from, boolean last) {
    for (int at = from; at < bytes.length; at++) {
      if ((missing != 0 || bytes[at] < 0) && !accepts(bytes[at] & 0xff)) return false;
    }
    return !last || missing == 0;
  }

  private boolean accepts(int b) {
    boolean lead = missing == 0;
    if (lead ? b < 0xc2 || b > 0xf4 : b < low || b > high) return false;
    missing = lead ? Integer.numberOfLeadingZeros(~b << 24) - 1 : missing - 1;
    // These four leads could otherwise begin an overlong form, a surrogate or too high a value.
    low = b == 0xe0 ? 0xa0 : b == 0xf0 ? 0x90 : 0x80;
    high = b == 0xed ? 0x9f : b == 0xf4 ? 0x8f : 0xbf;
    return true;
  }
}
