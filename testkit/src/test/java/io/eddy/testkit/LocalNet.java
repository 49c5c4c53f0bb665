package io.eddy.testkit;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.Transport;
import io.eddy.channel.local.LocalAddress;
import io.eddy.channel.local.LocalChannel;
import io.eddy.channel.local.LocalServerChannel;
import java.io.IOException;
import java.net.SocketAddress;

/** Local channels, whose peers look like sockets and are on a budget of their own. */
public final class LocalNet extends Net {
  private final EventLoopGroup peers;

  public LocalNet() {
    super(Transport.NIO);
    peers = group(builder -> builder.writeBudget(1 << 30));
  }

  @Override
  public Channel listen(EventLoopGroup group, ChannelInitializer.Setup<Channel> setup) {
    return new ServerBootstrap()
        .group(group)
        .channel(LocalServerChannel.class)
        .childOption(ChannelOption.SO_RCVBUF, SMALL_BUFFER)
        .childHandler(setup)
        .bind(LocalAddress.ANY)
        .syncUninterruptibly()
        .channel();
  }

  @Override
  public Channel connect(
      EventLoopGroup group, SocketAddress address, ChannelInitializer.Setup<Channel> setup) {
    return new Bootstrap()
        .group(group)
        .channel(LocalChannel.class)
        .option(ChannelOption.SO_RCVBUF, SMALL_BUFFER)
        .handler(setup)
        .connect(address)
        .syncUninterruptibly()
        .channel();
  }

  @Override
  public Peer dial(SocketAddress address) throws IOException {
    var socket = new BlockingSocket();
    connect(peers, address, socket::attach);
    return own(socket);
  }

  @Override
  public Wire wire(EventLoopGroup group, ChannelInitializer.Setup<Channel> setup)
      throws IOException {
    var socket = new BlockingSocket();
    Channel listener = listen(peers, socket::attach);
    Channel channel = connect(group, listener.localAddress(), setup);
    listener.close().syncUninterruptibly();
    return new Wire(channel, own(socket));
  }
}
