package io.eddy.sim;

import io.eddy.channel.FileRegion;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.ReadyLink;
import io.eddy.internal.driver.SendQueue;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.memory.Block;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A simulated socket on a loop. Readiness is level-triggered, as on epoll and the selector. */
final class SimLink extends ReadyLink {
  private final SimDriver driver;
  private final SimSocket socket;
  private boolean queued;
  private boolean leaving;

  SimLink(SimDriver driver, SimSocket socket, Listener listener) {
    super(socket.kind, listener);
    this.driver = driver;
    this.socket = socket;
  }

  boolean wantsInput() {
    return isReading();
  }

  @Override
  protected void interestChanged() {
    if (queued) return;
    if (leaving
        || hasHungUp()
        || (isReading() && socket.isReadable())
        || (wantsRoom() && socket.isWritable())) {
      queued = true;
      driver.ready(this);
    }
  }

  private boolean hasHungUp() {
    return watch() != Watch.NOTHING
        && socket instanceof TcpSocket stream
        && (stream.isBroken() || (watch() == Watch.END_OR_RESET && stream.hasPeerEnded()));
  }

  /** Returns false once the link has been released. */
  boolean deliver() {
    if (leaving) {
      released();
      return false;
    }
    try {
      if (hasHungUp())
        hungUp(((TcpSocket) socket).isBroken(), true, socket.engine.transfers.scratch);
      ready(socket.isReadable(), socket.isWritable(), socket.engine.transfers.scratch);
    } finally {
      queued = false;
      interestChanged();
    }
    return true;
  }

  @Override
  protected void leave(boolean close) {
    leaving = true;
    socket.link = null;
    if (close) socket.close();
    interestChanged();
  }

  @Override
  protected @Nullable Socket accept() throws IOException {
    return ((TcpListener) socket).accept();
  }

  @Override
  protected int read(Block block) throws IOException {
    return ((TcpSocket) socket).read(block.bytes());
  }

  @Override
  protected void receive(Queue<DatagramPacket> into, int most) throws IOException {
    ((UdpSocket) socket).receive(into, most);
  }

  @Override
  protected boolean hasUnread() {
    return ((TcpSocket) socket).hasUnread();
  }

  @Override
  public boolean send(SendQueue queue) throws IOException {
    return socket.engine.transfers.send(queue, (TcpSocket) socket);
  }

  @Override
  public long send(FileRegion region, long position) throws IOException {
    var stream = (TcpSocket) socket;
    return region.transferTo(
        new WritableByteChannel() {
          @Override
          public int write(ByteBuffer source) throws IOException {
            byte[] bytes = new byte[Math.min(source.remaining(), stream.room())];
            source.get(bytes);
            stream.write(bytes);
            return bytes.length;
          }

          @Override
          public boolean isOpen() {
            return !stream.closed;
          }

          @Override
          public void close() {}
        },
        position);
  }

  /** One at a time, so that a failure is always the first packet's. */
  @Override
  public int send(List<DatagramPacket> packets) throws IOException {
    ((UdpSocket) socket).send(packets.getFirst());
    return 1;
  }
}
