package io.eddy.benchmarks.programs;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.eddy.bootstrap.ServerBootstrap;
import io.eddy.channel.Channel;
import io.eddy.channel.ChannelHandler;
import io.eddy.channel.ChannelInitializer;
import io.eddy.channel.ChannelOption;
import io.eddy.channel.ChannelPipeline;
import io.eddy.channel.MultiThreadIoEventLoopGroup;
import io.eddy.handler.codec.LengthFieldBasedFrameDecoder;
import io.eddy.handler.codec.LengthFieldPrepender;
import io.eddy.handler.codec.http.HttpServerCodec;
import io.eddy.handler.codec.http2.Http2FrameCodecBuilder;
import io.eddy.handler.codec.http2.Http2MultiplexHandler;
import io.eddy.handler.ssl.SslContext;
import io.eddy.util.concurrent.DefaultThreadFactory;
import java.lang.reflect.Constructor;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;

/**
 * {@code Server DRIVER SERVICE EXTRA_HANDLERS HTTP_BODY_SIZE [CHAIN KEY TLS_PROVIDER]} serves on
 * one loop. It prints its port, and exits when its input ends, so that it cannot outlive the
 * benchmark.
 */
public final class Server extends ChannelInitializer<Channel> {
  private final String driver;
  private final String service;
  private final List<Constructor<? extends ChannelHandler>> extraHandlers;
  private final byte[] httpBody;
  private final ChannelHandler streamHello;
  private final Optional<SslContext> tls;

  /** Owned by the loop. A busy loop spins only while it has some, as servers share a core. */
  private int connections;

  private Server(String[] args) throws Exception {
    driver = args[0];
    service = args[1];
    int extra = Integer.parseInt(args[2]);
    extraHandlers = extra == 0 ? List.of() : PassThrough.distinctClasses(extra);
    httpBody = "x".repeat(Integer.parseInt(args[3])).getBytes(US_ASCII);
    streamHello = new Replier.StreamHello(httpBody);
    tls = args.length > 4 ? Optional.of(Tls.context(args[4], args[5], args[6])) : Optional.empty();
  }

  public static void main(String[] args) throws Exception {
    System.out.println(new Server(args).listen().getPort());
    System.in.readAllBytes();
    System.exit(0);
  }

  private InetSocketAddress listen() throws InterruptedException {
    var daemons = new DefaultThreadFactory("loop", true);
    var loop =
        new MultiThreadIoEventLoopGroup(1, daemons, Drivers.factory(driver, () -> connections > 0));
    ServerBootstrap bootstrap = Drivers.bootstrap(driver).group(loop).childHandler(this);
    bootstrap.option(ChannelOption.SO_BACKLOG, 4096).childOption(ChannelOption.TCP_NODELAY, true);
    Channel listener = bootstrap.bind(InetAddress.getLoopbackAddress(), 0).sync().channel();
    return (InetSocketAddress) requireNonNull(listener.localAddress());
  }

  @Override
  protected void initChannel(Channel channel) throws ReflectiveOperationException {
    if (driver.endsWith("-busy")) {
      connections++;
      channel.closeFuture().addListener(_ -> connections--);
    }
    ChannelPipeline pipeline = channel.pipeline();
    if (tls.isPresent()) pipeline.addLast(tls.get().newHandler(channel.alloc()));
    if (service.equals("http")) pipeline.addLast(new HttpServerCodec());
    if (service.startsWith("rpc")) {
      pipeline.addLast(new LengthFieldBasedFrameDecoder(Integer.MAX_VALUE, 0, 4, 0, 4));
      pipeline.addLast(new LengthFieldPrepender(4));
    }
    if (service.equals("h2")) pipeline.addLast(Http2FrameCodecBuilder.forServer().build());
    for (var handler : extraHandlers) pipeline.addLast(handler.newInstance());
    if (service.equals("h2")) pipeline.addLast(new Http2MultiplexHandler(streamHello));
    pipeline.addLast(replier());
  }

  private ChannelHandler replier() {
    return switch (service) {
      case "echo", "rpc" -> new Replier.Echo();
      case "rpc-eager" -> new Replier.EagerEcho();
      case "rpc-offload" -> new Replier.OffloadedEcho();
      case "http" -> new Replier.Hello(httpBody);
      case "h2" -> new Replier.Silent();
      default -> throw new IllegalArgumentException("There is no service " + service);
    };
  }
}
