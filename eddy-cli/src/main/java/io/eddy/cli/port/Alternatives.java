package io.eddy.cli.port;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.Properties;
import java.util.regex.Pattern;

/** What to use in place of the parts of Netty that Eddy leaves out. */
final class Alternatives {
  private final Properties advice = new Properties();
  private final String prefix;

  Alternatives(String prefix) throws IOException {
    this.prefix = prefix;
    try (InputStream in = Alternatives.class.getResourceAsStream("alternatives.properties")) {
      advice.load(requireNonNull(in));
    }
  }

  /** The advice under the longest key with which the name begins, or the empty string. */
  String to(String subject) {
    String name = subject.replaceFirst("^(" + Pattern.quote(prefix) + "|io\\.eddy)\\.", "");
    return advice.stringPropertyNames().stream()
        .filter(name::startsWith)
        .max(Comparator.comparingInt(String::length))
        .map(advice::getProperty)
        .orElse("");
  }
}
