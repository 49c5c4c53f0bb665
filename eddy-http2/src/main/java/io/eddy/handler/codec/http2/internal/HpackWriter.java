package io.eddy.handler.codec.http2.internal;

import io.eddy.buffer.ByteBuf;
import io.eddy.util.AsciiString;
import org.jspecify.annotations.Nullable;

/** Encodes one connection's header blocks, in order. One thread at a time may use it. */
public final class HpackWriter {
  /** A larger table would cost each connection more memory than it saves traffic. */
  private static final int MOST_CAPACITY = FieldTable.DEFAULT_CAPACITY;

  private static final int BUCKETS = 64;

  /** A link of a hash chain. The entries in a chain of the dynamic table get older along it. */
  private static final class Known {
    // Programs mostly write the same String objects again, which compare at once.
    final String name;
    final String value;

    /** The index in the static table, or the serial number in the dynamic one. */
    final long number;

    @Nullable Known next;

    Known(String name, String value, long number, @Nullable Known next) {
      this.name = name;
      this.value = value;
      this.number = number;
      this.next = next;
    }
  }

  private static final @Nullable Known[] STATIC = new Known[BUCKETS];

  static {
    for (int index = FieldTable.STATIC.size(); index > 0; index--) {
      Field field = FieldTable.STATIC.get(index - 1);
      String name = field.name().toString();
      STATIC[bucketOf(name)] =
          new Known(name, field.value().toString(), index, STATIC[bucketOf(name)]);
    }
  }

  private final FieldTable table = new FieldTable();
  private final @Nullable Known[] dynamic = new Known[BUCKETS];
  private final int huffmanFrom;

  /** The least capacity since the last block, or -1 if it has not changed. */
  private long leastCapacity = -1;

  /** Strings of at least this length are Huffman-coded, if that shortens them. */
  public HpackWriter(int huffmanFrom) {
    this.huffmanFrom = huffmanFrom;
  }

  /** Cheap and weak: a chain is never longer than the table, which is small. */
  private static int bucketOf(String name) {
    int length = name.length();
    if (length == 0) return 0;
    return (length + 7 * name.charAt(length - 1) + 3 * name.charAt(length / 2)) & (BUCKETS - 1);
  }

  /** The most that the peer lets the table hold. */
  public void tableLimit(long limit) {
    long capacity = Math.min(limit, MOST_CAPACITY);
    if (capacity == table.capacity()) return;
    table.resize(capacity);
    leastCapacity = leastCapacity < 0 ? capacity : Math.min(leastCapacity, capacity);
  }

  public void beginBlock(ByteBuf out) {
    if (leastCapacity < 0) return;
    if (leastCapacity < table.capacity()) integer(out, 0x20, 5, leastCapacity);
    integer(out, 0x20, 5, table.capacity());
    leastCapacity = -1;
  }

  /** A sensitive field stays out of the table, here and at every proxy. */
  public void write(ByteBuf out, String name, String value, boolean isSensitive) {
    int bucket = bucketOf(name);
    int nameIndex = 0;
    for (Known known = dynamic[bucket]; known != null; known = known.next) {
      if (!table.has(known.number)) break;
      if (!known.name.equals(name)) continue;
      nameIndex = table.indexOf(known.number);
      if (!isSensitive && known.value.equals(value)) {
        integer(out, 0x80, 7, nameIndex);
        return;
      }
    }
    for (Known known = STATIC[bucket]; known != null; known = known.next) {
      if (!known.name.equals(name)) continue;
      if (!isSensitive && known.value.equals(value)) {
        integer(out, 0x80, 7, known.number);
        return;
      }
      if (nameIndex == 0 || known.number < nameIndex) nameIndex = (int) known.number;
    }
    literal(out, nameIndex, name, value, isSensitive);
  }

  private void literal(ByteBuf out, int nameIndex, String name, String value, boolean isSensitive) {
    var field = new Field(new AsciiString(name), new AsciiString(value));
    // A field that would push out most of the table is unlikely to pay for that.
    boolean joinsTable = !isSensitive && field.size() <= table.capacity() * 3 / 4;
    if (joinsTable) integer(out, 0x40, 6, nameIndex);
    else integer(out, isSensitive ? 0x10 : 0, 4, nameIndex);
    if (nameIndex == 0) string(out, field.name().array());
    string(out, field.value().array());
    if (joinsTable) remember(name, value, table.add(field));
  }

  private void remember(String name, String value, long serial) {
    int bucket = bucketOf(name);
    dynamic[bucket] = new Known(name, value, serial, dynamic[bucket]);
    // So that a chain which is never searched again keeps no evicted field alive.
    cutEvicted((int) serial & (BUCKETS - 1));
    cutEvicted(bucket);
  }

  private void cutEvicted(int bucket) {
    Known newer = null;
    for (Known known = dynamic[bucket]; known != null; newer = known, known = known.next) {
      if (table.has(known.number)) continue;
      if (newer == null) dynamic[bucket] = null;
      else newer.next = null;
      return;
    }
  }

  private void string(ByteBuf out, byte[] text) {
    long coded = text.length < huffmanFrom ? text.length : Huffman.encodedLength(text);
    if (coded < text.length) {
      integer(out, 0x80, 7, coded);
      Huffman.encode(text, out);
    } else {
      integer(out, 0, 7, text.length);
      out.writeBytes(text);
    }
  }

  private static void integer(ByteBuf out, int pattern, int prefixBits, long value) {
    int full = (1 << prefixBits) - 1;
    out.writeByte(pattern | (int) Math.min(value, full));
    if (value < full) return;
    for (value -= full; value >= 0x80; value >>>= 7) out.writeByte((int) value | 0x80);
    out.writeByte((int) value);
  }
}
