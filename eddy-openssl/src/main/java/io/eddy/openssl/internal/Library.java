package io.eddy.openssl.internal;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens libssl, whose symbols include those of the libcrypto that it is linked to. */
@SuppressWarnings("restricted")
final class Library {
  private static final String PROPERTY = "io.eddy.openssl.library";
  private static final List<String> USUAL_NAMES = List.of("libssl.so.3", "libssl.so.4");

  // Set before Libssl is loaded, and never again.
  private static @Nullable SymbolLookup symbols;
  private static String name = "";

  private Library() {}

  /** Makes no native call without permission, so the JVM prints no warning. */
  static void open() {
    Module module = Library.class.getModule();
    if (!module.isNativeAccessEnabled())
      throw new IllegalCallerException(
          "OpenSSL needs the JVM flag --enable-native-access="
              + (module.isNamed() ? module.getName() : "ALL-UNNAMED"));
    String named = System.getProperty(PROPERTY);
    List<String> names = named == null ? USUAL_NAMES : List.of(named);
    for (String candidate : names) {
      symbols = tryOpen(candidate).orElse(null);
      name = candidate;
      if (symbols != null) return;
    }
    throw new UnsatisfiedLinkError(
        String.join(" or ", names)
            + " cannot be loaded. Install OpenSSL 3.0 or later, or name its libssl with -D"
            + PROPERTY
            + "=FILE");
  }

  private static Optional<SymbolLookup> tryOpen(String library) {
    try {
      return Optional.of(SymbolLookup.libraryLookup(library, Arena.global()));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  static MemorySegment find(String function) {
    return requireNonNull(symbols)
        .find(function)
        .orElseThrow(() ->
            new UnsatisfiedLinkError(
                name + " is not the libssl of OpenSSL 3.0 or later: it has no " + function));
  }
}
