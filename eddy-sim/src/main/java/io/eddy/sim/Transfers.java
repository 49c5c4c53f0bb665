package io.eddy.sim;

import io.eddy.internal.driver.Gather;
import io.eddy.internal.driver.ReceiveBlock;
import io.eddy.internal.driver.SendQueue;
import io.eddy.internal.memory.Block;
import io.eddy.internal.memory.WorkingMemory;
import java.io.IOException;
import java.nio.ByteBuffer;

/** The memory through which bytes enter and leave sockets. One thread needs only one set. */
final class Transfers extends Gather {
  final ReceiveBlock scratch;

  private final ByteBuffer[] sources = new ByteBuffer[MAX_PIECES];
  private final int[] indexes = new int[MAX_PIECES];
  private final int[] lengths = new int[MAX_PIECES];

  Transfers(WorkingMemory memory) {
    super(memory, STAGING_SIZE);
    scratch = new ReceiveBlock(memory);
  }

  @Override
  protected void piece(int number, Block block, int index, int length) {
    sources[number] = block.bytes();
    indexes[number] = index;
    lengths[number] = length;
  }

  /** Returns true if the socket had no room for all that was offered. */
  boolean send(SendQueue queue, TcpSocket socket) throws IOException {
    int room = socket.room();
    if (room == 0) return true;
    recycle();
    int offered = collect(queue);
    byte[] bytes = new byte[Math.min(offered, room)];
    for (int piece = 0, done = 0; done < bytes.length; done += lengths[piece++])
      sources[piece].get(
          indexes[piece], bytes, done, Math.min(lengths[piece], bytes.length - done));
    queue.advance(bytes.length);
    socket.write(bytes);
    return bytes.length < offered;
  }

  @Override
  public void close() {
    super.close();
    scratch.close();
  }
}
