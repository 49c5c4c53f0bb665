package io.eddy.examples.tutorial;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.*;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class StoreServer {
  static ChannelFuture start(EventLoopGroup group, String host, int port) {
    Map<String, String> store = new ConcurrentHashMap<>();
    return new ServerBootstrap()
        .group(group)
        .childHandler(channel -> {
          Lines.addTo(channel.pipeline());
          channel.pipeline().addLast(new StoreHandler(store));
        })
        .bind(host, port);
  }

  public static void main(String[] args) throws Exception {
    try (EventLoopGroup group = EventLoopGroup.create()) {
      Channel server = start(group, "127.0.0.1", Integer.parseInt(args[0])).sync().channel();
      System.out.println("Listening on " + server.localAddress());
      server.closeFuture().sync();
    }
  }
}
