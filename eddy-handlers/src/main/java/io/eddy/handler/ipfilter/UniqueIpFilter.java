package io.eddy.handler.ipfilter;

import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelHandlerContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Allows each IP address one connection at a time, among the channels that share this. Any thread
 * may call it.
 */
@ChannelHandler.Sharable
public class UniqueIpFilter extends AbstractRemoteAddressFilter<InetSocketAddress> {
  private final Set<InetAddress> connected = ConcurrentHashMap.newKeySet();

  public UniqueIpFilter() {}

  @Override
  protected boolean accept(ChannelHandlerContext ctx, InetSocketAddress remoteAddress)
      throws Exception {
    InetAddress peer = remoteAddress.getAddress();
    if (!connected.add(peer)) return false;
    ctx.channel().closeFuture().addListener(_ -> connected.remove(peer));
    return true;
  }
}
