package io.eddy.internal.linux;

import io.eddy.channel.FileRegion;
import io.eddy.channel.socket.DatagramPacket;
import io.eddy.internal.driver.Listener;
import io.eddy.internal.driver.ReadyLink;
import io.eddy.internal.driver.SendQueue;
import io.eddy.internal.driver.Socket;
import io.eddy.internal.memory.Block;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A native socket whose driver says only when it is ready. */
public abstract class NativeReadyLink<D extends NativeDriver> extends ReadyLink {
  protected final NativeSocket socket;
  protected final D driver;

  protected NativeReadyLink(NativeSocket socket, Listener listener, D driver) {
    super(socket.kind(), listener);
    this.socket = socket;
    this.driver = driver;
  }

  @Override
  protected final @Nullable Socket accept() throws IOException {
    return socket.accept();
  }

  /** Asking is cheaper than an accept that finds nothing, which makes a socket and destroys it. */
  @Override
  protected final int waitingConnections() {
    int known = socket.acceptQueueLength();
    return known > 0 ? known : READS_PER_TURN;
  }

  @Override
  protected final int read(Block block) throws IOException {
    return socket.read(block);
  }

  @Override
  protected final void receive(Queue<DatagramPacket> into, int most) throws IOException {
    driver.packets.receive(socket, into, most);
  }

  @Override
  protected final boolean hasUnread() throws IOException {
    return socket.peek() > 0;
  }

  @Override
  public final boolean send(SendQueue queue) throws IOException {
    return socket.send(queue, driver.vectors);
  }

  @Override
  public final long send(FileRegion region, long position) throws IOException {
    return socket.send(region, position, driver.vectors);
  }

  @Override
  public final int send(List<DatagramPacket> batch) throws IOException {
    return driver.packets.send(socket, batch);
  }
}
