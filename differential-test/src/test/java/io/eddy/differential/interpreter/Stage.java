package io.eddy.differential.interpreter;

import io.eddy.differential.Action.Peer;
import io.eddy.differential.Program.Place;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.SocketAddress;

/** What a medium supplies: the channel, its threads and its peer. It serves one run at a time. */
interface Stage {
  /** Returns a channel that is not yet registered. */
  Channel open(Run run) throws Exception;

  ChannelFuture register(Channel channel);

  /** Where the channel must connect to, or null if registering makes it active. */
  SocketAddress remote();

  /** The executor of offloaded handlers. */
  EventExecutor worker();

  void perform(Place place, Runnable actions);

  void peer(Peer action) throws IOException;

  /** Returns once nothing more will happen, and notes what has reached the peer. */
  void settle() throws IOException;

  /** Closes the peer, so that nothing of this run is left. */
  void finish() throws IOException;

  void close() throws IOException;
}
