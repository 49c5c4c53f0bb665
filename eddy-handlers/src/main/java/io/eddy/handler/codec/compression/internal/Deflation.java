package io.eddy.handler.codec.compression.internal;

import io.eddy.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Compresses one stream. Each piece is flushed, so that the peer can use it at once. */
public final class Deflation implements AutoCloseable {
  public static final int MAX_WINDOW_BITS = 15;

  private static final byte[] GZIP_HEADER = {0x1f, (byte) 0x8b, 8, 0, 0, 0, 0, 0, 0, (byte) 0xff};

  private final Deflater deflater;
  private final boolean gzip;
  private final boolean zlib;
  private final int windowBits;
  private final CRC32 crc = new CRC32();
  private final byte[] scratch = new byte[4096];
  private boolean begun;

  /** The input that the deflater may still refer back to. Counted only for a small window. */
  private int remembered;

  /** With neither wrapper the stream is raw. */
  public Deflation(boolean gzip, boolean zlib, int level, int windowBits) {
    this.gzip = gzip;
    this.zlib = zlib;
    this.windowBits = windowBits;
    this.deflater = new Deflater(level, !zlib);
  }

  public void useDictionary(byte[] preset) {
    deflater.setDictionary(preset);
  }

  /** Appends to {@code out}, and leaves the piece as it is. */
  public void compress(ByteBuf piece, boolean last, ByteBuf out) {
    int start = out.writerIndex();
    if (gzip && !begun) out.writeBytes(GZIP_HEADER);
    for (ByteBuffer part : piece.nioBuffers()) {
      if (gzip) crc.update(part.duplicate());
      if (windowBits == MAX_WINDOW_BITS) feed(part, out);
      else feedWithinWindow(part, out);
    }
    if (last) deflater.finish();
    flush(out, Deflater.SYNC_FLUSH);
    while (last && !deflater.finished()) flush(out, Deflater.SYNC_FLUSH);
    if (last && gzip)
      out.writeIntLE((int) crc.getValue()).writeIntLE((int) deflater.getBytesRead());
    if (zlib && !begun && windowBits < MAX_WINDOW_BITS) declareWindow(out, start);
    begun = true;
  }

  private void feed(ByteBuffer part, ByteBuf out) {
    deflater.setInput(part);
    while (!deflater.needsInput()) drain(out, Deflater.NO_FLUSH);
    deflater.setInput(scratch, 0, 0); // The part's memory is about to be released.
  }

  /** The JDK's window is always 32 KiB, but nothing refers back past a full flush. */
  private void feedWithinWindow(ByteBuffer part, ByteBuf out) {
    int window = 1 << windowBits;
    for (int at = part.position(), count; at < part.limit(); at += count) {
      count = Math.min(part.limit() - at, window - remembered);
      feed(part.slice(at, count), out);
      remembered = (remembered + count) % window;
      if (remembered == 0) flush(out, Deflater.FULL_FLUSH);
    }
  }

  /** By RFC 1950 the header's first four bits give the window, and it is a multiple of 31. */
  private void declareWindow(ByteBuf out, int at) {
    int header = (windowBits - 8) << 12 | (out.getUnsignedShort(at) & 0x0fe0);
    out.setShort(at, header + Math.floorMod(-header, 31));
  }

  private void flush(ByteBuf out, int mode) {
    boolean more = true;
    while (more) more = drain(out, mode) == scratch.length;
  }

  private int drain(ByteBuf out, int flush) {
    int count = deflater.deflate(scratch, 0, scratch.length, flush);
    out.writeBytes(scratch, 0, count);
    return count;
  }

  @Override
  public void close() {
    deflater.end();
  }
}
