package io.eddy.benchmarks.load;

import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** A connection without TLS. A batch goes out behind any that are unsent or unanswered. */
final class PlainConnection extends Connection {
  private MemorySegment request = MemorySegment.NULL;
  private long unsentBytes;
  private long requestOffset;

  PlainConnection(int index, Script script, Kernel kernel) {
    super(index, script, kernel);
  }

  @Override
  void ask() throws IOException {
    request = script.nextBatch();
    unsentBytes += request.byteSize();
    send();
  }

  @Override
  void send() throws IOException {
    while (unsentBytes > 0) {
      int sent = write(request.asSlice(requestOffset));
      if (sent == 0) break;
      unsentBytes -= sent;
      requestOffset = (requestOffset + sent) % request.byteSize();
    }
    awaitRoom(unsentBytes > 0);
  }

  @Override
  int receive(MemorySegment scratch) throws IOException {
    int count = read(scratch);
    return count == 0 ? 0 : script.check(scratch.asSlice(0, count));
  }
}
