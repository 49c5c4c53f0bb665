package io.eddy.cli.top;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.buffer.Unpooled;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandlerContext;
import io.eddy.channel.ChannelInboundHandlerAdapter;
import io.eddy.channel.EventLoopGroup;
import io.eddy.channel.nio.NioEventLoopGroup;
import io.eddy.monitor.Monitor;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;

/** A JVM to be watched. It does what each line of its input says, and answers with a line. */
final class Patient {
  static final String LOOP = "a-name-long-enough-to-be-pooled\033[2J\n";

  static final class Latecomer extends Event {}

  private Patient() {}

  public static void main(String[] arguments) throws Exception {
    var commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    System.out.println("ready");
    for (String command; (command = commands.readLine()) != null; ) {
      Object answer = "done";
      switch (command) {
        case "group" -> Server.create();
        case "stall" -> Server.stallAPeer();
        case "block" -> Server.block();
        case "register" -> FlightRecorder.register(Latecomer.class);
        case "recordings" -> answer = FlightRecorder.getFlightRecorder().getRecordings().size();
        default -> throw new IllegalArgumentException(command);
      }
      System.out.println(answer);
    }
    System.exit(0);
  }

  /** A class of its own, so that Eddy is not loaded until it is asked for. */
  private static final class Server {
    private static final Socket PEER = new Socket();
    private static EventLoopGroup group;

    static void create() {
      group = new NioEventLoopGroup(1, (ThreadFactory) task -> new Thread(task, LOOP));
    }

    static void stallAPeer() throws Exception {
      Channel listener =
          new ServerBootstrap()
              .group(group)
              .childHandler(
                  new ChannelInboundHandlerAdapter() {
                    @Override
                    public void channelActive(ChannelHandlerContext ctx) {
                      ctx.writeAndFlush(Unpooled.wrappedBuffer(new byte[24 << 20]));
                    }
                  })
              .bind(InetAddress.getLoopbackAddress(), 0)
              .sync()
              .channel();
      PEER.connect(listener.localAddress());
    }

    static void block() {
      group.execute(() -> {
        while (Monitor.loops().getFirst().stats().timesBlocked() == 0)
          LockSupport.parkNanos(10_000_000);
      });
    }
  }
}
