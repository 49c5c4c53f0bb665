package io.eddy.internal.flow;

import io.eddy.channel.ChannelConfig;
import io.eddy.channel.ChannelPromise;
import io.eddy.internal.loop.ChannelLoop;
import io.eddy.internal.pipeline.Config;
import io.eddy.util.internal.ReadDemand;
import java.io.IOException;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;

/** A connected channel whose conduit does what the test says, on the channel's loop. */
final class ScriptedChannel extends FlowChannel {
  final List<Object> sent = new ArrayList<>();
  int room;
  IOException sendFailure;
  ReadDemand demand = ReadDemand.NONE;
  boolean conduitClosed;
  private final Config config = new Config(this);

  ScriptedChannel() {
    super(null);
    accepted();
  }

  void makeRoom(int messages) {
    room += messages;
    writable();
  }

  void arrive(Object... messages) {
    for (int i = 0; i < messages.length; i++) received(messages[i], i < messages.length - 1);
    readComplete();
  }

  void end() {
    inputEnded(null);
  }

  @Override
  protected Conduit newConduit() {
    return new Conduit() {
      @Override
      public void attach(ChannelLoop loop) {}

      @Override
      public void detach() {
        later(ScriptedChannel.this::released);
      }

      @Override
      public boolean close(boolean reset) {
        conduitClosed = true;
        return true;
      }

      @Override
      public Object accept(Object message) {
        return message;
      }

      @Override
      public boolean send(Outbox outbox) throws IOException {
        if (sendFailure != null) throw sendFailure;
        for (; room > 0 && outbox.sendable() > 0; room--) sent.add(((MessageOutbox) outbox).take());
        return outbox.sendable() > 0;
      }

      @Override
      public void reading(ReadDemand now) {
        demand = now;
      }
    };
  }

  @Override
  protected Config options() {
    return config;
  }

  @Override
  public ChannelConfig config() {
    return config;
  }

  @Override
  protected void doBind(SocketAddress local, ChannelPromise promise) {
    throw new UnsupportedOperationException();
  }

  @Override
  protected void doConnect(SocketAddress remote, SocketAddress local, ChannelPromise promise) {
    throw new UnsupportedOperationException();
  }

  @Override
  public SocketAddress localAddress() {
    return null;
  }

  @Override
  public SocketAddress remoteAddress() {
    return null;
  }
}
