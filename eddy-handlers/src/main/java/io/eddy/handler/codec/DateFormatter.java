package io.eddy.handler.codec;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates in headers and cookies. Any thread may call it. */
public final class DateFormatter {
  private static final DateTimeFormatter FIXED =
      DateTimeFormatter.ofPattern("EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  // The JDK's parser cannot ignore a wrong weekday, which cookies often have.
  private static final String TIME = "(?<hour>\\d\\d?):(?<minute>\\d\\d?):(?<second>\\d\\d?)";
  private static final Pattern DAY_FIRST =
      Pattern.compile(
          "(?:[a-zA-Z]+,? )?(?<day>\\d\\d?)[ -](?<month>[a-zA-Z]{3})[ -](?<year>\\d{4}|\\d\\d) "
              + TIME
              + "(?: GMT| UTC| [+-]0000)?");
  private static final Pattern ASCTIME =
      Pattern.compile(
          "[a-zA-Z]+ (?<month>[a-zA-Z]{3})  ?(?<day>\\d\\d?) " + TIME + " (?<year>\\d{4})");
  private static final List<String> MONTHS =
      Stream.of(Month.values()).map(month -> month.name().substring(0, 3)).toList();

  private DateFormatter() {}

  public static String format(Instant time) {
    return FIXED.format(time);
  }

  @SuppressWarnings("JavaUtilDate") // java.sql.Date has no toInstant().
  public static String format(Date date) {
    return format(Instant.ofEpochMilli(date.getTime()));
  }

  /** As {@link #parse}. */
  public static @Nullable Date parseHttpDate(CharSequence text) {
    Instant time = parse(text.toString());
    return time == null ? null : Date.from(time);
  }

  /** Reads the three forms of RFC 9110 and their variants in cookies. Null if it is none. */
  public static @Nullable Instant parse(String text) {
    Matcher parts = DAY_FIRST.matcher(text);
    if (!parts.matches() && !parts.usePattern(ASCTIME).matches()) return null;
    int year = number(parts, "year");
    if (year < 100) year += year < 70 ? 2000 : 1900;
    int month = 1 + MONTHS.indexOf(parts.group("month").toUpperCase(Locale.ROOT));
    try {
      return LocalDateTime.of(
              year,
              month,
              number(parts, "day"),
              number(parts, "hour"),
              number(parts, "minute"),
              number(parts, "second"))
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeException _) {
      return null;
    }
  }

  private static int number(Matcher parts, String name) {
    return Integer.parseInt(parts.group(name));
  }
}
