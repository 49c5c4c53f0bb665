package io.eddy.cli.text;

import java.util.regex.Pattern;

/** Keeps names that come from other programs from steering a terminal or forging a line. */
public final class Printable {
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

  private Printable() {}

  public static String line(String text) {
    return INVISIBLE.matcher(text).replaceAll("?");
  }
}
