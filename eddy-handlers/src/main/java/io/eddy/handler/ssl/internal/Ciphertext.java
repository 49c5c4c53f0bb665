package io.eddy.handler.ssl.internal;

import io.eddy.buffer.BufferInternals;
import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Gathers records into one message. The write budget leaves out one very large message, so a large
 * write must still be one after encryption.
 */
public final class Ciphertext {
  /** A size that the pool serves without waste. Each piece is freed as soon as it is sent. */
  private static final int MAX_PIECE = 256 << 10;

  private static final int RECORD_OVERHEAD = 96;

  private final ByteBufAllocator alloc;
  private final List<ByteBuf> pieces = new ArrayList<>(1);

  public Ciphertext(ByteBufAllocator alloc) {
    this.alloc = alloc;
  }

  /** {@code toCome} is how much plain text is yet to be encrypted, which sizes a new piece. */
  public void add(ByteBuffer records, long toCome) {
    for (int end = records.limit(); records.position() < end; ) {
      int left = end - records.position();
      if (pieces.isEmpty() || !pieces.getLast().isWritable()) pieces.add(newPiece(left, toCome));
      ByteBuf piece = pieces.getLast();
      piece.writeBytes(records.limit(records.position() + Math.min(left, piece.writableBytes())));
    }
  }

  private ByteBuf newPiece(int ready, long toCome) {
    long records = Math.ceilDiv(toCome, Records.MAX_PLAINTEXT);
    int size = (int) Math.min(MAX_PIECE, ready + toCome + records * RECORD_OVERHEAD);
    return alloc == ByteBufAllocator.DEFAULT ? BufferInternals.unwiped(size) : alloc.ioBuffer(size);
  }

  public boolean isEmpty() {
    return pieces.isEmpty();
  }

  /** Gives everything to the caller. */
  public ByteBuf take() {
    if (pieces.isEmpty()) return Unpooled.EMPTY_BUFFER;
    ByteBuf last = pieces.getLast();
    if (alloc == ByteBufAllocator.DEFAULT) last.capacity(last.writerIndex());
    ByteBuf whole =
        pieces.size() == 1
            ? last
            : alloc.compositeBuffer(pieces.size()).addComponents(true, pieces);
    pieces.clear();
    return whole;
  }
}
