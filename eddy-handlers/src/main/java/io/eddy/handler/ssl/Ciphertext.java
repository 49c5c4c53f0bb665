package io.eddy.handler.ssl;

import io.eddy.buffer.ByteBuf;
import io.eddy.buffer.ByteBufAllocator;
import io.eddy.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;

/**
 * Gathers records into one message. The write budget leaves out one very large message, so a large
 * write must still be one after encryption.
 */
final class Ciphertext {
  /** A size that the pool serves without waste. Each piece is freed as soon as it is sent. */
  private static final int MAX_PIECE = 256 << 10;

  private static final int RECORD_OVERHEAD = 96;

  private final ByteBufAllocator alloc;
  private final List<ByteBuf> pieces = new ArrayList<>(1);

  Ciphertext(ByteBufAllocator alloc) {
    this.alloc = alloc;
  }

  /** {@code toCome} is how much plain text is yet to be encrypted, which sizes a new piece. */
  void add(byte[] bytes, int length, long toCome) {
    for (int done = 0; done < length; ) {
      if (pieces.isEmpty() || !pieces.getLast().isWritable()) {
        long records = Math.ceilDiv(toCome, Records.MAX_PLAINTEXT);
        int size = (int) Math.min(MAX_PIECE, length - done + toCome + records * RECORD_OVERHEAD);
        // Just past a power of two, one block would be half empty.
        int lower = Integer.highestOneBit(size);
        if (size > Records.MAX_PLAINTEXT && size - lower < lower / 4) size = lower;
        pieces.add(alloc.ioBuffer(size));
      }
      ByteBuf piece = pieces.getLast();
      int step = Math.min(length - done, piece.writableBytes());
      piece.writeBytes(bytes, done, step);
      done += step;
    }
  }

  boolean isEmpty() {
    return pieces.isEmpty();
  }

  /** Gives everything to the caller. */
  ByteBuf take() {
    ByteBuf whole =
        switch (pieces.size()) {
          case 0 -> Unpooled.EMPTY_BUFFER;
          case 1 -> pieces.getFirst();
          default -> alloc.compositeBuffer(pieces.size()).addComponents(true, pieces);
        };
    pieces.clear();
    return whole;
  }
}
