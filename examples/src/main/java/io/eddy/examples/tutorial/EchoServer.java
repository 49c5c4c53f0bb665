package io.eddy.examples.tutorial;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.ByteBuf;
import io.eddy.channel.*;

public class EchoServer {
  public static void main(String[] args) throws Exception {
    try (EventLoopGroup group = EventLoopGroup.create()) {
      Channel server =
          new ServerBootstrap()
              .group(group)
              .childHandler(channel -> channel.pipeline().addLast(new EchoHandler()))
              .bind("127.0.0.1", Integer.parseInt(args[0]))
              .sync()
              .channel();
      System.out.println("Listening on " + server.localAddress());
      server.closeFuture().sync();
    }
  }

  static class EchoHandler extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext ctx, Object message) {
      ByteBuf bytes = (ByteBuf) message;
      System.out.println("Received " + bytes.readableBytes() + " bytes");
      ctx.writeAndFlush(bytes);
    }
  }
}
