package io.eddy.internal.linux;

import io.eddy.internal.driver.Driver;
import io.eddy.internal.driver.ReceiveBlock;
import io.eddy.internal.driver.Socket;
import java.io.IOException;

/** What epoll and io_uring have in common: the sockets, the memory for sends, and the wake-up. */
public abstract class NativeDriver implements Driver {
  protected final Resources resources = new Resources();
  protected final KernelThread thread = resources.own(new KernelThread(), KernelThread::close);
  protected final WakeSignal wake;
  public final IoVectors vectors;
  public final ReceiveBlock scratch;
  final PacketBatch packets;

  protected NativeDriver() throws IOException {
    try {
      MappedMemory memory = resources.own(new MappedMemory(), MappedMemory::close);
      scratch = resources.own(new ReceiveBlock(memory), ReceiveBlock::close);
      wake = resources.own(new WakeSignal(), WakeSignal::close);
      vectors = resources.own(new IoVectors(memory), IoVectors::close);
      packets = resources.own(new PacketBatch(memory), PacketBatch::close);
    } catch (IOException | RuntimeException | Error failure) {
      resources.release();
      throw failure;
    }
  }

  @Override
  public void enter() throws IOException {
    thread.enter();
  }

  @Override
  public final Socket open(Socket.Kind kind) throws IOException {
    return NativeSocket.open(kind);
  }

  @Override
  public final void wakeup() {
    wake.raise();
  }

  @Override
  public void close() {
    resources.release();
  }
}
