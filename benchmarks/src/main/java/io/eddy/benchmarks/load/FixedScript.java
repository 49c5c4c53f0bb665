package io.eddy.benchmarks.load;

import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** Repeats one exchange, and checks every byte. */
final class FixedScript implements Script {
  private final MemorySegment request;
  private final MemorySegment reply;
  private long awaitedBytes;
  private long replyOffset;

  FixedScript(Exchange exchange) {
    request = exchange.request();
    reply = exchange.reply();
  }

  @Override
  public MemorySegment nextBatch() {
    awaitedBytes += reply.byteSize();
    return request;
  }

  @Override
  public int check(MemorySegment received) throws IOException {
    long count = received.byteSize();
    awaitedBytes -= count;
    if (awaitedBytes < 0) throw new IOException("Wrong reply: more bytes than were asked for");
    int completed = 0;
    for (long at = 0; at < count; ) {
      long length = Math.min(count - at, reply.byteSize() - replyOffset);
      long end = replyOffset + length;
      long wrong = MemorySegment.mismatch(received, at, at + length, reply, replyOffset, end);
      if (wrong >= 0)
        throw new IOException("Wrong reply: byte " + (replyOffset + wrong) + " differs");
      at += length;
      replyOffset = end % reply.byteSize();
      if (replyOffset == 0) completed++;
    }
    return completed;
  }
}
