package io.eddy.handler.codec.http2.internal;

import static java.util.Objects.requireNonNull;

import io.eddy.util.AsciiString;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The static table of RFC 7541 appendix A, with one end's dynamic table behind it. */
final class FieldTable {
  static final int DEFAULT_CAPACITY = 4096;

  static final List<Field> STATIC =
      Stream.of(
              """
              :authority|:method=GET|:method=POST|:path=/|:path=/index.html|:scheme=http|\
              :scheme=https|:status=200|:status=204|:status=206|:status=304|:status=400|\
              :status=404|:status=500|accept-charset|accept-encoding=gzip, deflate|\
              accept-language|accept-ranges|accept|access-control-allow-origin|age|allow|\
              authorization|cache-control|content-disposition|content-encoding|content-language|\
              content-length|content-location|content-range|content-type|cookie|date|etag|expect|\
              expires|from|host|if-match|if-modified-since|if-none-match|if-range|\
              if-unmodified-since|last-modified|link|location|max-forwards|proxy-authenticate|\
              proxy-authorization|range|referer|refresh|retry-after|server|set-cookie|\
              strict-transport-security|transfer-encoding|user-agent|vary|via|www-authenticate\
              """
                  .split("\\|"))
          .map(entry -> (entry + '=').split("=", -1))
          .map(parts -> new Field(FieldNames.canonical(parts[0]), AsciiString.cached(parts[1])))
          .toList();

  private static final Field[] STATIC_FIELDS = STATIC.toArray(Field[]::new);

  /** A ring, in which the entry with a serial number is at that number's low bits. */
  private @Nullable Field[] entries = new Field[8];

  private long oldest;
  private long next;
  private long size;
  private long capacity = DEFAULT_CAPACITY;

  /** Returns null if there is no such entry. */
  @Nullable Field get(int index) {
    if (index <= STATIC_FIELDS.length) return index > 0 ? STATIC_FIELDS[index - 1] : null;
    return withSerial(next - (index - STATIC_FIELDS.length));
  }

  /** Dynamic entries are numbered in the order of their adding. Returns null once it is evicted. */
  private @Nullable Field withSerial(long serial) {
    return serial < oldest ? null : entries[(int) serial & (entries.length - 1)];
  }

  boolean has(long serial) {
    return serial >= oldest;
  }

  int indexOf(long serial) {
    return STATIC_FIELDS.length + (int) (next - serial);
  }

  /** Returns its serial number. An entry that is larger than the table only empties it. */
  long add(Field field) {
    evictTo(capacity - field.size());
    if (field.size() > capacity) return -1;
    if (next - oldest == entries.length) {
      @Nullable Field[] larger = new Field[2 * entries.length];
      for (long serial = oldest; serial < next; serial++)
        larger[(int) serial & (larger.length - 1)] = withSerial(serial);
      entries = larger;
    }
    entries[(int) next & (entries.length - 1)] = field;
    size += field.size();
    return next++;
  }

  long capacity() {
    return capacity;
  }

  void resize(long newCapacity) {
    capacity = newCapacity;
    evictTo(newCapacity);
  }

  private void evictTo(long limit) {
    for (; size > limit && oldest < next; oldest++) {
      int slot = (int) oldest & (entries.length - 1);
      size -= requireNonNull(entries[slot]).size();
      entries[slot] = null;
    }
  }
}
