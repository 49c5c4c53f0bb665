package io.eddy.handler.codec;

import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates in headers and cookies. Any thread may call it. */
public final class DateFormatter {
  private static final DateTimeFormatter FIXED =
      DateTimeFormatter.ofPattern("EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  // The JDK's parser cannot ignore a wrong weekday or take parts in any order, as cookies need.
  private static final Pattern TOKEN = Pattern.compile("[^\\t -/;-@\\[-`{-~]+");

  /** Each part is the first token that starts like this, and that no earlier part has taken. */
  private static final List<Pattern> PARTS =
      Stream.of(
              "(\\d\\d?):(\\d\\d?):(\\d\\d?)(?!\\d)",
              "\\d\\d?(?!\\d)",
              "(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec",
              "\\d{2,4}(?!\\d)")
          .map(Pattern::compile)
          .toList();

  private static final int TIME = 0, DAY = 1, MONTH = 2, YEAR = 3;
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

  /**
   * Reads a date by the rules of RFC 6265, which take in HTTP's three forms. Null if it is none.
   */
  public static @Nullable Instant parse(String text) {
    Map<Integer, MatchResult> found = new HashMap<>();
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      for (int part = 0; part < PARTS.size(); part++) {
        Matcher match = PARTS.get(part).matcher(token.group());
        if (match.lookingAt() && found.putIfAbsent(part, match) == null) break;
      }
    }
    if (found.size() < PARTS.size()) return null;
    int year = number(found, YEAR, 0);
    if (year < 100) year += year < 70 ? 2000 : 1900;
    int month =
        1 + MONTHS.indexOf(requireNonNull(found.get(MONTH)).group().toUpperCase(Locale.ROOT));
    try {
      var time =
          LocalDateTime.of(
              year,
              month,
              number(found, DAY, 0),
              number(found, TIME, 1),
              number(found, TIME, 2),
              number(found, TIME, 3));
      return year <= 1600 ? null : time.toInstant(ZoneOffset.UTC);
    } catch (DateTimeException _) {
      return null;
    }
  }

  private static int number(Map<Integer, MatchResult> found, int part, int group) {
    return Integer.parseInt(requireNonNull(found.get(part)).group(group));
  }
}
