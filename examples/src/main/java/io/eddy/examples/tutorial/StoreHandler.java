package io.eddy.examples.tutorial;

import io.eddy.channel.*;
import java.util.Map;

class StoreHandler extends SimpleChannelInboundHandler<String> {
  private final Map<String, String> store;

  StoreHandler(Map<String, String> store) {
    this.store = store;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext ctx, String request) {
    String[] words = request.split(" ", 3);
    if (words.length == 3 && words[0].equals("SET")) {
      store.put(words[1], words[2]);
      ctx.writeAndFlush("OK");
    } else if (words.length == 2 && words[0].equals("GET")) {
      String value = store.get(words[1]);
      ctx.writeAndFlush(value == null ? "NONE" : "VALUE " + value);
    } else {
      ctx.writeAndFlush("ERROR Use SET key value, or GET key");
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext ctx, Throwable cause) {
    System.err.println("Closing " + ctx.channel() + ": " + cause);
    ctx.close();
  }
}
