package io.eddy.internal.selector;

import io.eddy.channel.FileRegion;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.ReadyLink;
import io.eddy.internal.driver.SendQueue;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.memory.Block;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A JDK socket on a selector. */
final class SelectorLink extends ReadyLink implements SelectorDriver.Selectable {
  private static final int INPUT = SelectionKey.OP_READ | SelectionKey.OP_ACCEPT;

  private final SelectorDriver driver;
  private final JdkSocket socket;
  private SelectionKey key;

  SelectorLink(SelectorDriver driver, JdkSocket socket, Listener listener) throws IOException {
    super(kindOf(socket.channel), listener);
    this.driver = driver;
    this.socket = socket;
    key = driver.register(socket.channel, 0, this);
  }

  @Override
  public void ready(SelectionKey selected) {
    int ready = selected.readyOps();
    // The JDK tells neither the end nor a reset from bytes that have arrived.
    if ((ready & SelectionKey.OP_READ) != 0) hungUp(false, false, driver.scratch);
    ready((ready & INPUT) != 0, (ready & ~INPUT) != 0, driver.scratch);
  }

  @Override
  public void moved(SelectionKey replacement) {
    key = replacement;
  }

  @Override
  protected @Nullable Socket accept() throws IOException {
    SelectableChannel accepted = ((ServerSocketChannel) socket.channel).accept();
    return accepted == null ? null : JdkSocket.of(accepted);
  }

  @Override
  protected int read(Block block) throws IOException {
    return socket.stream().read(driver.viewOf(block));
  }

  @Override
  protected boolean hasUnread() throws IOException {
    return Channels.newInputStream(socket.stream()).available() > 0;
  }

  @Override
  public boolean hangUpsAreExpected() {
    return false;
  }

  @Override
  public boolean send(SendQueue queue) throws IOException {
    Views views = driver.views;
    try {
      int offered = views.collect(queue);
      long sent = views.writeTo(socket.stream());
      queue.advance(sent);
      return sent < offered;
    } finally {
      views.recycle();
    }
  }

  @Override
  public long send(FileRegion region, long position) throws IOException {
    return region.transferTo(socket.stream(), position);
  }

  @Override
  protected void receive(Queue<DatagramPacket> into, int most) throws IOException {
    for (DatagramPacket packet;
        into.size() < most
            && (packet = ((JdkPacketSocket) socket).receive(driver.viewOf(driver.scratch.get())))
                != null; ) into.add(packet);
  }

  @Override
  public int send(List<DatagramPacket> packets) throws IOException {
    int sent = 0;
    try {
      while (sent < packets.size()
          && ((JdkPacketSocket) socket)
              .send(packets.get(sent), driver.viewOf(driver.scratch.get()))) sent++;
    } catch (IOException | RuntimeException failure) {
      if (sent == 0) throw failure; // Otherwise it will be first in the next batch.
    }
    return sent;
  }

  @Override
  protected void interestChanged() {
    if (!key.isValid()) return; // The JDK closes a socket whose connect fails.
    int interest = isReading() || watch() != Watch.NOTHING ? socket.channel.validOps() & INPUT : 0;
    if (wantsRoom())
      interest |=
          socket.channel instanceof java.nio.channels.SocketChannel stream
                  && stream.isConnectionPending()
              ? SelectionKey.OP_CONNECT
              : SelectionKey.OP_WRITE;
    key.interestOps(interest);
  }

  @Override
  protected void leave(boolean close) {
    key.cancel();
    if (close) socket.close();
    driver.releaseAfterNextSelect(this);
  }

  /** As far as reading is concerned. */
  private static Socket.Kind kindOf(SelectableChannel channel) {
    if (channel instanceof ServerSocketChannel) return Socket.Kind.TCP_LISTENER;
    return channel instanceof java.nio.channels.DatagramChannel ? Socket.Kind.UDP : Socket.Kind.TCP;
  }
}
