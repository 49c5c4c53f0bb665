package io.eddy.handler.codec.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.eddy.handler.codec.DateFormatter;
import io.eddy.handler.codec.DefaultHeaders;
import io.eddy.util.AsciiString;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Headers in a list, which beats hashing for as many as a message has. Received ones stay in the
 * bytes of their head until one is removed. Reading changes nothing, so threads may share them
 * while none writes. Iterators and collections are snapshots.
 */
public class DefaultHttpHeaders extends HttpHeaders {
  private static final Object[] NO_FIELDS = {};
  private static final byte[] NO_HEAD = {};
  private static final int[] NO_OFFSETS = {};

  private final FieldChecks checks;
  private int size;

  /** Has the {@link #nameBit} of every field, so most searches for an absent name end at once. */
  private int nameBits;

  /** How many of the fields, from the first on, are lines of the {@link #head}. */
  private int received;

  private byte[] head = NO_HEAD;

  /** The start and the colon of each of those lines, and then the end of the last. */
  private int[] offsets = NO_OFFSETS;

  /** The other names and values in turn: each a String or an AsciiString, or an Integer value. */
  private Object[] added = NO_FIELDS;

  public DefaultHttpHeaders() {
    this(true);
  }

  /** Without validation a bad field is refused when it is encoded, instead of when it is set. */
  public DefaultHttpHeaders(boolean validate) {
    this(FieldChecks.standard(validate));
  }

  /** The validator takes the place of the usual check on names. */
  public DefaultHttpHeaders(
      boolean validateValues, DefaultHeaders.NameValidator<CharSequence> nameValidator) {
    this(FieldChecks.of(nameValidator, FieldChecks.standard(validateValues).values()));
  }

  DefaultHttpHeaders(FieldChecks checks) {
    this.checks = checks;
  }

  DefaultHttpHeaders(byte[] head, int[] offsets, int size, int nameBits, boolean validate) {
    this(validate);
    this.head = head;
    this.offsets = offsets;
    this.size = received = size;
    this.nameBits = nameBits;
  }

  /** A shift uses only five bits of its distance, which leave out the case of a letter. */
  static int nameBit(int length, int firstCharacter) {
    return 1 << (length + firstCharacter);
  }

  static int nameBit(CharSequence name) {
    return nameBit(name.length(), name.isEmpty() ? 0 : name.charAt(0));
  }

  final byte[] head() {
    return head;
  }

  /** Whether the stored fields are known to be sound, and no subclass presents others. */
  final boolean isTrusted() {
    return checks.isSyntax() && getClass() == DefaultHttpHeaders.class;
  }

  final CharSequence name(int index) {
    return index < received
        ? Syntax.text(head, offsets[2 * index], offsets[2 * index + 1])
        : (CharSequence) added[2 * (index - received)];
  }

  final CharSequence value(int index) {
    Object value = storedValue(index);
    return value instanceof AsciiString ascii ? ascii : value.toString();
  }

  /** Leaves a number as it is. */
  final Object storedValue(int index) {
    if (index >= received) return added[2 * (index - received) + 1];
    int from = valueStart(index);
    return Syntax.text(head, from, valueEnd(index, from));
  }

  /** Adds every field to other headers, under the name that a decoder makes of it. */
  final void copyTo(HttpHeaders target, HttpObjectDecoder decoder) {
    for (int i = 0; i < size; i++) {
      byte[] bytes = i < received ? head : name(i).toString().getBytes(ISO_8859_1);
      int from = i < received ? offsets[2 * i] : 0;
      int to = i < received ? offsets[2 * i + 1] : bytes.length;
      target.add(decoder.splitHeaderName(bytes, from, to - from), storedValue(i));
    }
  }

  private int valueStart(int index) {
    int from = offsets[2 * index + 1] + 1;
    while (Syntax.isBlank(head[from])) from++; // The line's end stops it.
    return from;
  }

  private int valueEnd(int index, int start) {
    int to = lineEnd(index);
    while (to > start && Syntax.isBlank(head[to - 1])) to--;
    return to;
  }

  private int lineEnd(int index) {
    int next = offsets[2 * index + 2];
    return next - (head[next - 2] == '\r' ? 2 : 1);
  }

  /** Whether a received field's value could be a host and a port. It makes no string. */
  final boolean isAuthority(int index) {
    int from = valueStart(index);
    return Syntax.isAuthority(head, from, valueEnd(index, from));
  }

  /** The next field of this name, or -1. */
  final int indexOf(CharSequence name, int from) {
    return (nameBits & nameBit(name)) == 0 ? -1 : search(name, from);
  }

  private int search(CharSequence name, int from) {
    int i = from;
    for (int length = name.length(); i < received; i++) {
      int start = offsets[2 * i];
      if (offsets[2 * i + 1] - start == length && Words.spell(head, start, name)) return i;
    }
    for (; i < size; i++) {
      if (AsciiString.contentEqualsIgnoreCase(name(i), name)) return i;
    }
    return -1;
  }

  /** Makes room for one more field. */
  void makeRoom() {
    int used = 2 * (size - received);
    if (added.length == 0) added = new Object[8];
    else if (used == added.length) added = Arrays.copyOf(added, 3 * used);
  }

  /** A value that cannot change after it has been checked. */
  private Object checked(CharSequence name, Object value) {
    if (value instanceof Integer) {
      if (checks.isSyntax()) Syntax.name(name);
      else checks.check(name, value.toString());
      return value;
    }
    CharSequence text = value instanceof AsciiString ascii ? ascii : format(value);
    if (checks.isSyntax()) Syntax.field(name, text);
    else checks.check(name, text);
    return text;
  }

  private static String format(Object value) {
    if (value instanceof String text) return text;
    return switch (value) {
      case Instant time -> DateFormatter.format(time);
      case Date date -> DateFormatter.format(date);
      case Calendar calendar -> DateFormatter.format(calendar.toInstant());
      default -> value.toString();
    };
  }

  private HttpHeaders append(CharSequence name, Object value) {
    makeRoom();
    CharSequence fixed = name instanceof AsciiString ? name : name.toString();
    int at = 2 * (size++ - received);
    added[at] = fixed;
    added[at + 1] = value;
    nameBits |= nameBit(fixed);
    return this;
  }

  /** Checks every value first, so that a bad one changes nothing. */
  private HttpHeaders appendAll(CharSequence name, Iterable<?> values, boolean replace) {
    List<Object> texts = new ArrayList<>();
    for (Object value : values) texts.add(checked(name, value));
    if (replace) drop(name);
    for (Object text : texts) append(name, text);
    return this;
  }

  private void drop(CharSequence name) {
    int kept = indexOf(name, 0);
    if (kept < 0) return;
    if (kept < received) leaveHead();
    for (int i = kept + 1; i < size; i++) {
      if (!AsciiString.contentEqualsIgnoreCase(name(i), name))
        System.arraycopy(added, 2 * (i - received), added, 2 * (kept++ - received), 2);
    }
    size = kept;
  }

  private void leaveHead() {
    var all = new Object[2 * size];
    for (int i = 0; i < size; i++) {
      all[2 * i] = name(i);
      all[2 * i + 1] = storedValue(i);
    }
    added = all;
    received = 0;
    head = NO_HEAD;
  }

  @Override
  public @Nullable String get(String name) {
    return get((CharSequence) name);
  }

  @Override
  public @Nullable String get(CharSequence name) {
    int index = indexOf(name, 0);
    return index < 0 ? null : value(index).toString();
  }

  @Override
  public @Nullable Integer getInt(CharSequence name) {
    try {
      return contains(name) ? Integer.valueOf(get(name, "")) : null;
    } catch (NumberFormatException _) {
      return null;
    }
  }

  @Override
  public int getInt(CharSequence name, int defaultValue) {
    return Objects.requireNonNullElse(getInt(name), defaultValue);
  }

  @Override
  public @Nullable Short getShort(CharSequence name) {
    Integer value = getInt(name);
    return value == null || value.shortValue() != value ? null : value.shortValue();
  }

  @Override
  public short getShort(CharSequence name, short defaultValue) {
    return Objects.requireNonNullElse(getShort(name), defaultValue);
  }

  @Override
  public @Nullable Long getTimeMillis(CharSequence name) {
    String value = get(name);
    Instant time = value == null ? null : DateFormatter.parse(value);
    return time == null ? null : time.toEpochMilli();
  }

  @Override
  public long getTimeMillis(CharSequence name, long defaultValue) {
    return Objects.requireNonNullElse(getTimeMillis(name), defaultValue);
  }

  @Override
  public List<String> getAll(String name) {
    return getAll((CharSequence) name);
  }

  @Override
  public List<String> getAll(CharSequence name) {
    List<String> values = new ArrayList<>();
    for (int i = indexOf(name, 0); i >= 0; i = indexOf(name, i + 1))
      values.add(value(i).toString());
    return values;
  }

  @Override
  public List<Map.Entry<String, String>> entries() {
    List<Map.Entry<String, String>> entries = new ArrayList<>(size);
    for (int i = 0; i < size; i++) entries.add(Map.entry(name(i).toString(), value(i).toString()));
    return entries;
  }

  @Override
  public Iterator<Map.Entry<String, String>> iterator() {
    return Collections.unmodifiableList(entries()).iterator();
  }

  @Override
  public Iterator<Map.Entry<CharSequence, CharSequence>> iteratorCharSequence() {
    return IntStream.range(0, size).mapToObj(i -> Map.entry(name(i), value(i))).toList().iterator();
  }

  @Override
  public boolean contains(String name) {
    return contains((CharSequence) name);
  }

  @Override
  public boolean contains(CharSequence name) {
    return indexOf(name, 0) >= 0;
  }

  @Override
  public boolean containsValue(CharSequence name, CharSequence value, boolean ignoreCase) {
    for (int i = indexOf(name, 0); i >= 0; i = indexOf(name, i + 1)) {
      if (lists(i, value, ignoreCase)) return true;
    }
    return false;
  }

  private boolean lists(int index, CharSequence element, boolean ignoreCase) {
    return index < received
        ? Syntax.lists(head, offsets[2 * index + 1] + 1, lineEnd(index), element, ignoreCase)
        : Syntax.lists(value(index), element, ignoreCase);
  }

  @Override
  public boolean isEmpty() {
    return size == 0;
  }

  @Override
  public int size() {
    return size;
  }

  /** Each name once, as it was first spelled. */
  @Override
  public Set<String> names() {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Set<String> names = new LinkedHashSet<>();
    for (int i = 0; i < size; i++) {
      String name = name(i).toString();
      if (seen.add(name)) names.add(name);
    }
    return names;
  }

  @Override
  public HttpHeaders add(String name, Object value) {
    return add((CharSequence) name, value);
  }

  @Override
  public HttpHeaders add(CharSequence name, Object value) {
    return append(name, checked(name, value));
  }

  @Override
  public HttpHeaders add(String name, Iterable<?> values) {
    return add((CharSequence) name, values);
  }

  @Override
  public HttpHeaders add(CharSequence name, Iterable<?> values) {
    return appendAll(name, values, false);
  }

  @Override
  public HttpHeaders addInt(CharSequence name, int value) {
    return add(name, Integer.valueOf(value));
  }

  @Override
  public HttpHeaders addShort(CharSequence name, short value) {
    return addInt(name, value);
  }

  @Override
  public HttpHeaders set(String name, Object value) {
    return set((CharSequence) name, value);
  }

  @Override
  public HttpHeaders set(CharSequence name, Object value) {
    Object text = checked(name, value);
    drop(name);
    return append(name, text);
  }

  @Override
  public HttpHeaders set(String name, Iterable<?> values) {
    return set((CharSequence) name, values);
  }

  @Override
  public HttpHeaders set(CharSequence name, Iterable<?> values) {
    return appendAll(name, values, true);
  }

  @Override
  public HttpHeaders setInt(CharSequence name, int value) {
    return set(name, Integer.valueOf(value));
  }

  @Override
  public HttpHeaders setShort(CharSequence name, short value) {
    return setInt(name, value);
  }

  @Override
  public HttpHeaders remove(String name) {
    return remove((CharSequence) name);
  }

  @Override
  public HttpHeaders remove(CharSequence name) {
    drop(name);
    return this;
  }

  @Override
  public HttpHeaders clear() {
    size = received = nameBits = 0;
    head = NO_HEAD;
    added = NO_FIELDS;
    return this;
  }

  @Override
  public HttpHeaders copy() {
    var copy = new DefaultHttpHeaders(checks);
    if (size == 0) return copy;
    copy.size = size;
    copy.received = received;
    copy.nameBits = nameBits;
    if (size > received) copy.added = added.clone();
    copy.head = head;
    copy.offsets = offsets;
    return copy;
  }

  private Map<String, List<String>> byName() {
    Map<String, List<String>> byName = new HashMap<>();
    for (var field : this)
      byName
          .computeIfAbsent(field.getKey().toLowerCase(Locale.ROOT), _ -> new ArrayList<>())
          .add(field.getValue());
    return byName;
  }

  /** Order counts only among fields of one name. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DefaultHttpHeaders that && byName().equals(that.byName());
  }

  @Override
  public int hashCode() {
    return byName().hashCode();
  }
}
