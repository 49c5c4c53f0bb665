package io.eddy.cli;

import static java.util.Objects.requireNonNullElse;

import java.net.URLConnection;
import java.util.Locale;

/** The content type of a file, by its name. */
final class MediaTypes {
  private MediaTypes() {}

  static String of(String path) {
    String extension = path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    // The web's types that the JDK's table lacks.
    String type =
        switch (extension) {
          case "mjs", "cjs" -> "text/javascript";
          case "woff", "woff2", "ttf", "otf" -> "font/" + extension;
          case "avif", "apng" -> "image/" + extension;
          case "ico" -> "image/vnd.microsoft.icon";
          case "map" -> "application/json";
          case "webmanifest" -> "application/manifest+json";
          case "xhtml" -> "application/xhtml+xml";
          case "yaml", "yml" -> "application/yaml";
          case "vtt" -> "text/vtt";
          default ->
              requireNonNullElse(
                  URLConnection.guessContentTypeFromName("." + extension),
                  "application/octet-stream");
        };
    return type.startsWith("text/") ? type + "; charset=utf-8" : type;
  }
}
