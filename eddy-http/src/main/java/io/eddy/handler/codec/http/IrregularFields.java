package io.eddy.handler.codec.http;

import io.eddy.util.internal.Ascii;
import java.util.ArrayList;
import java.util.List;

/** Reads the fields of a response that breaks the grammar in ways that leave its meaning clear. */
final class IrregularFields {
  private IrregularFields() {}

  /**
   * Joins folded lines, and drops white space before a colon, as RFC 9112 section 5 says. A field
   * that is malformed even then is kept as it came, and fails only if it is encoded again.
   */
  static DefaultHttpHeaders parse(String lines, int maxCount, boolean validate) {
    List<String> fields = unfold(lines);
    if (fields.size() > maxCount)
      throw new TooLongHttpHeaderException("There are more than " + maxCount + " headers");
    List<String[]> pairs = fields.stream().map(IrregularFields::split).toList();
    var headers =
        new DefaultHttpHeaders(
            validate
                && pairs.stream()
                    .allMatch(pair -> Ascii.isToken(pair[0]) && Ascii.isPrintable(pair[1])));
    for (String[] pair : pairs) headers.add(pair[0], pair[1]);
    return headers;
  }

  private static List<String> unfold(String lines) {
    List<StringBuilder> fields = new ArrayList<>();
    for (String line : lines.replace('\r', ' ').split("\n", -1)) {
      if (line.isBlank()) continue;
      if (!Syntax.isBlank(line.charAt(0))) fields.add(new StringBuilder(line.strip()));
      else if (!fields.isEmpty()) fields.getLast().append(' ').append(line.strip());
      else throw new IllegalArgumentException("The first header starts with white space");
    }
    return fields.stream().map(StringBuilder::toString).toList();
  }

  private static String[] split(String field) {
    int colon = field.indexOf(':');
    if (colon < 0) throw new IllegalArgumentException("A header has no colon");
    return new String[] {field.substring(0, colon).strip(), field.substring(colon + 1).strip()};
  }
}
