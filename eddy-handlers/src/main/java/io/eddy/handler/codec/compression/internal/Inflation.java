package io.eddy.handler.codec.compression.internal;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** Inflates one gzip, zlib or raw deflate stream in pieces, as its bytes arrive. */
public final class Inflation implements AutoCloseable {
  private enum State {
    START,
    HEADER,
    DATA,
    TRAILER,
    DONE,
    /** Something other than more data has followed the end. */
    PADDING
  }

  private static final byte GZIP_MAGIC = 0x1f;

  /** Fewer stray bytes than this, such as a line end, cannot be a damaged member. */
  private static final int SHORTEST_GZIP_HEADER = 10;

  private final boolean strict;
  private final boolean lenient;
  private boolean gzip;
  private final CRC32 crc = new CRC32();
  private final ByteBuffer trailer = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
  private GzipHeader header = new GzipHeader();
  private @Nullable Inflater inflater;
  private State state = State.START;
  private boolean raw;
  private boolean single;
  private byte @Nullable [] dictionary;
  private long uncheckedBytes;
  private long strayBytes;

  /**
   * A {@code strict} one wants the format that was named. A {@code lenient} one, for a response,
   * ignores what follows the end, and does without a gzip trailer.
   */
  public Inflation(boolean gzip, boolean strict, boolean lenient) {
    this.lenient = lenient;
    this.gzip = gzip;
    this.strict = strict;
  }

  /** Expects no wrapper, whatever the first byte looks like. */
  public void expectRaw() {
    raw = true;
  }

  /** Ignores whatever follows the first end, even another gzip member. */
  public void stopAtFirstEnd() {
    single = true;
  }

  public void useDictionary(byte[] preset) {
    dictionary = preset.clone();
  }

  /** Whether it will yield nothing more. */
  public boolean isFinished() {
    return state == State.PADDING || (state == State.DONE && single);
  }

  /** Whether the body may end here. */
  public boolean isComplete() {
    if (state == State.TRAILER) return lenient && trailer.position() == 0;
    return state != State.HEADER && state != State.DATA;
  }

  /** How much of its latest output no gzip trailer has confirmed. */
  public long uncheckedBytes() {
    return uncheckedBytes;
  }

  /** Returns how many bytes it has put in the array; 0 means that it needs more input. */
  public int inflate(ByteBuffer in, byte[] out) throws DataFormatException {
    while (true) {
      if (state == State.DATA) {
        Inflater data = requireNonNull(inflater);
        data.setInput(in);
        int count = data.inflate(out);
        if (data.needsDictionary()) {
          giveDictionary(data);
          continue;
        }
        if (gzip) crc.update(out, 0, count);
        uncheckedBytes += count;
        if (data.finished()) state = gzip ? State.TRAILER : State.DONE;
        if (count > 0 || (state == State.DATA && !in.hasRemaining())) return count;
      } else if (!in.hasRemaining() || isFinished()) {
        return 0;
      } else if (state == State.HEADER) {
        if (header.accept(in.get() & 0xff)) state = State.DATA;
      } else if (state == State.TRAILER) {
        if (!trailer.put(in.get()).hasRemaining()) checkTrailer();
      } else if (state == State.START || startsMember(in)) {
        begin(in.get(in.position()));
      } else {
        skipStrayBytes(in);
      }
    }
  }

  private void giveDictionary(Inflater data) throws DataFormatException {
    if (dictionary == null) throw new DataFormatException("needs a preset dictionary");
    try {
      data.setDictionary(dictionary);
    } catch (IllegalArgumentException _) {
      throw new DataFormatException("needs another preset dictionary");
    }
  }

  private boolean startsMember(ByteBuffer in) {
    return gzip && strayBytes == 0 && in.get(in.position()) == GZIP_MAGIC;
  }

  private void skipStrayBytes(ByteBuffer in) throws DataFormatException {
    strayBytes += in.remaining();
    in.position(in.limit());
    if (lenient) state = State.PADDING;
    else if (strayBytes >= SHORTEST_GZIP_HEADER)
      throw new DataFormatException("bytes follow the end");
  }

  private void begin(byte first) {
    boolean isZlib = (first & 0x8f) == 8; // Its first byte names method 8.
    if (isZlib && lenient && !strict) gzip = false;
    // Some servers send "deflate" without its zlib wrapper.
    if (inflater == null) inflater = new Inflater(gzip || raw || (!strict && !isZlib));
    inflater.reset();
    crc.reset();
    header = new GzipHeader();
    state = gzip ? State.HEADER : State.DATA;
  }

  private void checkTrailer() throws DataFormatException {
    if (trailer.getInt(0) != (int) crc.getValue()
        || trailer.getInt(4) != (int) requireNonNull(inflater).getBytesWritten())
      throw new DataFormatException("wrong checksum or length");
    trailer.clear();
    uncheckedBytes = 0;
    state = State.DONE;
  }

  @Override
  public void close() {
    if (inflater != null) inflater.end();
  }
}
