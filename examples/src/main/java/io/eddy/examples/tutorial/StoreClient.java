package io.eddy.examples.tutorial;

import io.eddy.bootstrap.Bootstrap;
import io.eddy.channel.*;
import io.eddy.handler.timeout.ReadTimeoutHandler;
import io.eddy.util.concurrent.*;
import java.io.EOFException;

public class StoreClient {
  static Future<String> ask(EventLoopGroup group, String host, int port, String request) {
    Promise<String> reply = group.next().newPromise();
    new Bootstrap()
        .group(group)
        .handler(channel -> {
          channel.pipeline().addLast(new ReadTimeoutHandler(5));
          Lines.addTo(channel.pipeline());
          channel.pipeline().addLast(new RequestHandler(request, reply));
        })
        .connect(host, port)
        .addListener(connect -> {
          Throwable cause = connect.cause();
          if (cause != null) reply.tryFailure(cause);
        });
    return reply;
  }

  static class RequestHandler extends SimpleChannelInboundHandler<String> {
    private final String request;
    private final Promise<String> reply;

    RequestHandler(String request, Promise<String> reply) {
      this.request = request;
      this.reply = reply;
    }

    @Override
    public void channelActive(ChannelHandlerContext ctx) {
      ctx.writeAndFlush(request);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext ctx, String line) {
      reply.trySuccess(line);
      ctx.close();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
      reply.tryFailure(cause);
      ctx.close();
    }

    @Override
    public void channelInactive(ChannelHandlerContext ctx) {
      reply.tryFailure(new EOFException("The server closed without a reply"));
    }
  }

  public static void main(String[] args) throws Exception {
    try (EventLoopGroup group = EventLoopGroup.create(1)) {
      System.out.println(ask(group, "127.0.0.1", Integer.parseInt(args[0]), args[1]).get());
    }
  }
}
