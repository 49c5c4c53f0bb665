package io.eddy.util.internal;

/**
 * Text whose characters stand for bytes. It remembers its syntax, so a constant is checked once.
 */
public abstract class Ascii implements CharSequence {
  private static final int TOKEN = 1;
  private static final int PRINTABLE = 2;
  private static final int NOT_UPPER_CASE = 4;
  private static final int KNOWN = 8;
  private static final byte[] SYNTAX = new byte[256];

  static {
    for (int c = 0; c < SYNTAX.length; c++) {
      boolean token = c > ' ' && c < 0x7f && "\"(),/:;<=>?@[\\]{}".indexOf(c) < 0;
      boolean printable = c == '\t' || (c >= ' ' && c != 0x7f);
      int notUpperCase = c >= 'A' && c <= 'Z' ? 0 : NOT_UPPER_CASE;
      SYNTAX[c] = (byte) ((token ? TOKEN : 0) | (printable ? PRINTABLE : 0) | notUpperCase);
    }
  }

  /** Threads that race compute the same value. */
  private byte syntax;

  protected Ascii() {}

  public abstract byte[] array();

  public abstract int arrayOffset();

  protected final void forgetSyntax() {
    syntax = 0;
  }

  /** Whether the byte may be part of a token, as RFC 9110 defines it. */
  public static boolean isToken(byte value) {
    return (SYNTAX[value & 0xff] & TOKEN) != 0;
  }

  public static boolean isToken(CharSequence text) {
    return (syntaxOf(text) & TOKEN) != 0;
  }

  public static boolean isLowerCaseToken(CharSequence text) {
    return (syntaxOf(text) & (TOKEN | NOT_UPPER_CASE)) == (TOKEN | NOT_UPPER_CASE);
  }

  /** Whether each character fits a byte, and none but tab is a control. */
  public static boolean isPrintable(CharSequence text) {
    return (syntaxOf(text) & PRINTABLE) != 0;
  }

  private static int syntaxOf(CharSequence text) {
    if (!(text instanceof Ascii ascii)) return classify(text.toString());
    int known = ascii.syntax;
    if (known == 0) {
      known = KNOWN | classify(ascii.array(), ascii.arrayOffset(), ascii.length());
      ascii.syntax = (byte) known;
    }
    return known;
  }

  private static int classify(byte[] bytes, int offset, int length) {
    int shared = length == 0 ? PRINTABLE : TOKEN | PRINTABLE | NOT_UPPER_CASE;
    for (int i = 0; i < length; i++) shared &= SYNTAX[bytes[offset + i] & 0xff];
    return shared;
  }

  private static int classify(String text) {
    int shared = text.isEmpty() ? PRINTABLE : TOKEN | PRINTABLE | NOT_UPPER_CASE;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      shared &= c < SYNTAX.length ? SYNTAX[c] : 0;
    }
    return shared;
  }
}
