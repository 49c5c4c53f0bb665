import org.jspecify.annotations.NullMarked;

/** Eddy's core: futures, buffers, event loops, channels, pipelines and bootstraps. */
@NullMarked
module io.eddy.core {
  requires static org.jspecify;
  requires jdk.jfr;
  requires jdk.management;
  requires org.jctools.core;

  exports io.eddy.bootstrap;
  exports io.eddy.buffer;
  exports io.eddy.channel;
  exports io.eddy.channel.embedded;
  exports io.eddy.channel.epoll;
  exports io.eddy.channel.group;
  exports io.eddy.channel.local;
  exports io.eddy.channel.nio;
  exports io.eddy.channel.pool;
  exports io.eddy.channel.socket;
  exports io.eddy.channel.socket.nio;
  exports io.eddy.channel.unix;
  exports io.eddy.channel.uring;
  exports io.eddy.monitor;
  exports io.eddy.resolver;
  exports io.eddy.util;
  exports io.eddy.util.concurrent;

  // Not API. Common supertypes of public classes are here, and javac infers them, as in
  // List.of(nioChannel, epollChannel).
  exports io.eddy.channel.internal;
  exports io.eddy.internal.flow;
  exports io.eddy.internal.loop;
  exports io.eddy.internal.socket;
  exports io.eddy.util.concurrent.internal;
  exports io.eddy.internal.driver to
      io.eddy.sim;
  exports io.eddy.internal.memory to
      io.eddy.sim;
  exports io.eddy.internal.monitor to
      io.eddy.sim;
  exports io.eddy.internal.pipeline to
      io.eddy.handlers,
      io.eddy.http,
      io.eddy.http2;
  exports io.eddy.util.internal to
      io.eddy.handlers,
      io.eddy.http,
      io.eddy.http2,
      io.eddy.openssl,
      io.eddy.sim;
}
